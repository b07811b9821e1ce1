/* The compiled encoding of a table. */
#pragma once

#include "game/table.h"

/* Sets `failed` on the writer if it is too small; MAX_TABLE_BYTES is enough. */
void table_encode(const TableSpec *spec, ByteWriter *writer);

/* Returns what is wrong with the bytes, or NULL. It does not judge the values. The caller frees
 * spec->elements either way. */
const char *table_decode(Bytes compiled, TableSpec *spec);
