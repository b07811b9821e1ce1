/* A block of integers, a row for each tick, stored by column as differences. What stands still or
 * flies straight then comes out as zeros, which compress to nearly nothing. */
#pragma once

#include "base/bytes.h"

enum { MAX_BLOCK_ROWS = 128, MAX_BLOCK_COLUMNS = 768 };

typedef struct ColumnBlock {
    uint32_t rows, columns;
    bool is_smooth[MAX_BLOCK_COLUMNS]; /* stored as second differences instead of first */
    uint32_t cells[MAX_BLOCK_COLUMNS][MAX_BLOCK_ROWS];
} ColumnBlock;

void columns_write(const ColumnBlock *block, ByteWriter *writer);

/* Reads the cells. The block's `rows`, `columns` and `is_smooth` must be set already. */
void columns_read(ColumnBlock *block, ByteReader *reader);

/* Small numbers of either sign become small unsigned ones. */
static inline uint32_t zigzag(uint32_t value)
{
    return value << 1 ^ (0 - (value >> 31));
}

static inline uint32_t unzigzag(uint32_t code)
{
    return code >> 1 ^ (0 - (code & 1));
}
