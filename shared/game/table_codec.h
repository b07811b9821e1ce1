/* The compiled encoding of a table. table_encode, its other half, is declared in table.h. */
#pragma once

#include "game/table.h"

/* Returns what is wrong with the bytes, or NULL. It does not judge the values. The caller frees
 * spec->elements either way. */
const char *table_decode(Bytes compiled, TableSpec *spec);
