/* Turns a table's JSON into a loaded table. */
#pragma once

#include "base/text.h"
#include "game/table.h"

enum { MAX_TABLE_FILE_BYTES = 1024 * 1024 };

/* NULL on failure, with the line and column of a syntax error or the path of a wrong value. The
 * caller frees the table with table_free. */
Table *table_compile(const char *json, Error *error);

/* Like table_compile, for a file. An error starts with the file's name. */
Table *table_compile_file(const char *path, Error *error);

typedef struct Origin Origin;

/* The same, and fills in where each element came from. `origins` has MAX_ELEMENTS zeroed entries.
 */
Table *table_compile_file_with_origins(const char *path, Origin *origins, Error *error);
