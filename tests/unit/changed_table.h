/* For tests of what the table compiler makes of one change to a good file. */
#pragma once

#include "base/files.h"
#include "tables/compile.h"
#include "tests/unit/check.h"

#include <stdlib.h>

/* Compiles the file with its first `old` replaced. */
static inline Table *compile_changed(const char *path, const char *old, const char *replacement,
                                     Error *error)
{
    char *json = file_read_text(path, MAX_TABLE_FILE_BYTES, error);
    const char *at = strstr(json, old);
    cr_assert_not_null(at, "%s", old);
    char changed[8192];
    text_format(changed, sizeof changed, "%.*s%s%s", (int)(at - json), json, replacement,
                at + strlen(old));
    free(json);
    return table_compile(changed, error);
}
