/* The tables that a program has, and the id of the simulation that it runs on them. */
#pragma once

#include "base/text.h"
#include "game/table.h"

enum { MAX_CATALOG_TABLES = 256 };

typedef struct Catalog {
    Table *tables[MAX_CATALOG_TABLES];
    uint32_t count;
    uint32_t builtin_count; /* they come first */
    /* Every built-in table, listed above or not, and then NULL. */
    Table *builtins[MAX_CATALOG_TABLES];
    /* Programs with the same id simulate alike. It hashes each mode's field tables, its committed
     * golden hash, and a short match played on this machine just now. */
    uint64_t simulation_id;
    Table **replaced; /* kept until the catalog is closed, for whatever still plays them */
    uint32_t replaced_count;
    bool is_draft; /* its built-in tables are another catalog's */
} Catalog;

/* Loads the built-in tables, and a race on each of them that can have one. */
void catalog_open(Catalog *catalog);
void catalog_close(Catalog *catalog);

/* A catalog that borrows another's built-in tables and has no others, so that a folder can be read
 * without touching a catalog that is in use. Close it as any other. */
void catalog_open_draft(Catalog *draft, const Catalog *catalog);

/* Gives the catalog the draft's added tables in place of its own, and returns whether they differ.
 * A table that has not changed keeps its address, and no table of the catalog is freed. */
bool catalog_adopt(Catalog *catalog, Catalog *draft);

/* Takes over a table, and returns it or NULL. With `replaces`, it takes the place of a table of the
 * same name. Without, that is an error unless the other is a built-in one of a newer format: the
 * name may have been free when this table was written, so the built-in one leaves the list. */
const Table *catalog_add(Catalog *catalog, Table *table, bool replaces, Error *error);

/* The same for a table file. */
const Table *catalog_add_file(Catalog *catalog, const char *path, bool replaces, Error *error);

/* Adds every .json file in a folder, in order of name, and stops at the first bad one. */
bool catalog_add_folder(Catalog *catalog, const char *folder, Error *error);

/* Whether a file in a folder is one of those. */
bool is_table_file_name(const char *name);

/* Whether a table's name is the wanted one, or its race's. An empty one matches any. */
bool table_name_matches(const char *name, const char *wanted);

/* Whether catalog_find would take the table for these. */
bool table_matches(const TableSpec *spec, const char *mode, const char *name);

/* The first table of that mode and name, where an empty string matches any; or NULL. With
 * the mode, a race is also found by the name of its pinball table. */
const Table *catalog_find(const Catalog *catalog, const char *mode, const char *name);

const Table *catalog_find_hash(const Catalog *catalog, uint64_t hash);

/* Writes "classic, gauntlet (pong); ..." for a message. */
void catalog_describe(const Catalog *catalog, char *out, size_t size);
