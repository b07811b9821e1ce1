/* A sheet of integers, a row for each tick, stored by column as differences. What stands still or
 * flies straight then comes out as zeros, which compress to nearly nothing. */
#pragma once

#include "base/bytes.h"

enum { MAX_SHEET_ROWS = 128, MAX_SHEET_COLUMNS = 768 };

typedef struct Sheet {
    uint32_t rows, columns;
    bool is_smooth[MAX_SHEET_COLUMNS]; /* it is stored as second differences, and not first */
    uint32_t cells[MAX_SHEET_COLUMNS][MAX_SHEET_ROWS];
} Sheet;

void sheet_write(const Sheet *sheet, ByteWriter *writer);

/* The sheet's shape must be set. */
void sheet_read(Sheet *sheet, ByteReader *reader);

/* Small numbers of either sign become small unsigned ones. */
static inline uint32_t zigzag(uint32_t value)
{
    return value << 1 ^ (0 - (value >> 31));
}

static inline uint32_t unzigzag(uint32_t code)
{
    return code >> 1 ^ (0 - (code & 1));
}
