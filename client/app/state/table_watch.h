/* Follows the file of `--table FILE` while its author edits it. */
#pragma once

#include "base/text.h"
#include "client/app/state/screen.h"
#include "game/table.h"

#include <sys/stat.h>

/* Zeros watch nothing. */
typedef struct TableWatch {
    const char *path; /* borrowed */
    struct stat seen;
    int64_t wait_us; /* until the next look */
    Error fault;     /* in the file as it now is, or empty */
} TableWatch;

/* Adds the file's table to the catalog, and a copy of it to the profile, so that it stays in the
 * menus. NULL on failure. */
const Table *table_watch_start(App *app, const char *path, Error *error);

/* When the file has been saved, starts an offline game again on the new table, or else shows what is
 * wrong with it until that is mended. */
void table_watch_update(App *app, int64_t elapsed_us);
