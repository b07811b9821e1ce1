/* The tables that a program has, and the id of the simulation that it runs on them. */
#pragma once

#include "base/text.h"
#include "game/table.h"

enum { MAX_CATALOG_TABLES = 256 };

typedef struct Catalog {
    Table *tables[MAX_CATALOG_TABLES];
    uint32_t count;
    uint32_t builtin_count; /* they come first */
    /* Programs with the same id simulate alike. It hashes each mode's field tables, its committed
     * golden hash, and a short match played on this machine just now. */
    uint64_t simulation_id;
} Catalog;

/* Loads the built-in tables, and a race on each of them that can have one. */
void catalog_open(Catalog *catalog);
void catalog_close(Catalog *catalog);

/* Adds a table file. With `replaces`, it takes the place of a table of the same name, which is
 * otherwise an error. Returns the table, or NULL. */
const Table *catalog_add_file(Catalog *catalog, const char *path, bool replaces, Error *error);

/* Adds every .json file in a folder, in order of name, and stops at the first bad one. */
bool catalog_add_folder(Catalog *catalog, const char *folder, Error *error);

/* The first table of that mode and name, where an empty string matches any; or NULL. With
 * the mode, a race is also found by the name of its pinball table. */
const Table *catalog_find(const Catalog *catalog, const char *mode, const char *name);

const Table *catalog_find_hash(const Catalog *catalog, uint64_t hash);

/* Writes "classic (pong), ..." for a message. */
void catalog_describe(const Catalog *catalog, char *out, size_t size);
