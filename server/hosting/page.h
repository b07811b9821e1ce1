/* The files of the browser's game, which `./run web` builds, read into memory. */
#pragma once

#include "base/files.h"

#include <carom/net_web.h>

enum { MAX_PAGE_FILES = 32 };

/* A zeroed Page has no files. */
typedef struct Page {
    char version[65];
    NetWebFile files[MAX_PAGE_FILES];
    uint32_t file_count;
} Page;

/* Looks for the page's folder from the running program's: in a build tree, or where `package`
 * installs it. The game's package and the server's each have a copy, so that either works alone. */
bool page_find(Path *folder, const char *package);

/* Reads each file of a known type, and its .gz if it has one. Free the page even if this fails. */
bool page_load(Page *page, const char *folder, Error *error);
void page_free(Page *page);
