#include "replay/columns.h"

/* For a row after the first. The arithmetic wraps. */
static uint32_t expected(const Sheet *sheet, uint32_t column, uint32_t row)
{
    const uint32_t *cells = sheet->cells[column];
    return sheet->is_smooth[column] && row > 1 ? 2 * cells[row - 1] - cells[row - 2]
                                               : cells[row - 1];
}

/* The first row goes first, so that the zeros of neighbouring columns make one run. */
void sheet_write(const Sheet *sheet, ByteWriter *writer)
{
    for (uint32_t column = 0; column < sheet->columns; column++) {
        write_varint(writer, zigzag(sheet->cells[column][0]));
    }
    for (uint32_t column = 0; column < sheet->columns; column++) {
        for (uint32_t row = 1; row < sheet->rows; row++) {
            write_varint(writer, zigzag(sheet->cells[column][row] - expected(sheet, column, row)));
        }
    }
}

void sheet_read(Sheet *sheet, ByteReader *reader)
{
    for (uint32_t column = 0; column < sheet->columns; column++) {
        sheet->cells[column][0] = unzigzag(read_varint(reader));
    }
    for (uint32_t column = 0; column < sheet->columns; column++) {
        for (uint32_t row = 1; row < sheet->rows; row++) {
            sheet->cells[column][row] =
                expected(sheet, column, row) + unzigzag(read_varint(reader));
        }
    }
}
