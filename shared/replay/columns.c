#include "replay/columns.h"

/* Predicts a cell from those above it, so `row` must not be 0. The arithmetic wraps. */
static uint32_t expected(const ColumnBlock *block, uint32_t column, uint32_t row)
{
    const uint32_t *cells = block->cells[column];
    return block->is_smooth[column] && row > 1 ? 2 * cells[row - 1] - cells[row - 2]
                                               : cells[row - 1];
}

/* The first row goes first, so that the zeros of neighbouring columns make one run. */
void columns_write(const ColumnBlock *block, ByteWriter *writer)
{
    for (uint32_t column = 0; column < block->columns; column++) {
        write_varint(writer, zigzag(block->cells[column][0]));
    }
    for (uint32_t column = 0; column < block->columns; column++) {
        for (uint32_t row = 1; row < block->rows; row++) {
            write_varint(writer, zigzag(block->cells[column][row] - expected(block, column, row)));
        }
    }
}

void columns_read(ColumnBlock *block, ByteReader *reader)
{
    for (uint32_t column = 0; column < block->columns; column++) {
        block->cells[column][0] = unzigzag(read_varint(reader));
    }
    for (uint32_t column = 0; column < block->columns; column++) {
        for (uint32_t row = 1; row < block->rows; row++) {
            block->cells[column][row] =
                expected(block, column, row) + unzigzag(read_varint(reader));
        }
    }
}
