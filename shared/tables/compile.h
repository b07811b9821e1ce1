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
