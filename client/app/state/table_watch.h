/* Follows the file of `--table FILE` while its author edits it. */
#pragma once

#include "client/app/state/app_state.h"

/* Adds the file's table to the catalog, and a copy of it to the profile, so that it stays in the
 * menus. NULL on failure. */
const Table *table_watch_start(App *app, const char *path, Error *error);

/* When the file has been saved, starts an offline game again on the new table, or else shows what
 * is wrong with it until that is mended. */
void table_watch_update(App *app, int64_t elapsed_us);
