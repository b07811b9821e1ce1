/* Makes a Table from its compiled encoding: decodes it, checks it, and builds its scenery. */
#pragma once

#include "game/table.h"

/* Why a table was refused. The strings are static. */
typedef struct TableFault {
    const char *problem;
    int32_t element;       /* the index of the element at fault, or -1 */
    int32_t seat;          /* the seat at fault, or -1 */
    int32_t mission, step; /* likewise */
} TableFault;

/* Checks and copies a compiled table from any source. NULL, with a fault, if it is not valid. */
Table *table_load(Bytes compiled, TableFault *fault);

/* Encodes the spec and loads the result, so that it meets the same checks as a table from a server.
 */
Table *table_load_spec(const TableSpec *spec, TableFault *fault);

/* Whether it is one or more small ASCII letters, digits and hyphens, as a table's names are. */
bool is_slug(const char *text);
