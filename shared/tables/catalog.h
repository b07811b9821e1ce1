/* The tables that a program has, and the id of the simulation that it runs on them. */
#pragma once

#include "game/table.h"

enum { MAX_CATALOG_TABLES = 256 };

typedef struct Catalog {
    Table *tables[MAX_CATALOG_TABLES];
    uint32_t count;
    /* Programs with the same id simulate alike. It hashes each mode's field tables, its committed
     * golden hash, and a short match played on this machine just now. */
    uint64_t simulation_id;
} Catalog;

/* Loads the built-in tables. */
void catalog_open(Catalog *catalog);
void catalog_close(Catalog *catalog);

/* The first table of that mode and name, where an empty one matches any; or NULL. */
const Table *catalog_find(const Catalog *catalog, const char *mode, const char *name);

const Table *catalog_find_hash(const Catalog *catalog, uint64_t hash);

/* Writes "classic (pong), ..." for a message. */
void catalog_describe(const Catalog *catalog, char *out, size_t size);
