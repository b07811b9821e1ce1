/* The compiled encoding of a table. */
#pragma once

#include "game/table.h"

/* Encodes a table. Sets `failed` on a writer that is too small; MAX_TABLE_BYTES is enough. */
void table_encode(const TableSpec *spec, ByteWriter *writer);

/* Decodes a table without checking its values. Returns what is wrong with the bytes, or NULL. The
 * caller frees spec->elements either way. */
const char *table_decode(Bytes compiled, TableSpec *spec);

/* How many of its mode's tuning values a table of its format has. */
uint32_t table_tuning_count(const TableSpec *spec);
