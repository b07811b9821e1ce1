/* The player's own tables, in PROFILE/tables: table files that they have put there, and compiled
 * copies, NAME.table, of tables that they have played and kept. */
#pragma once

#include "client/profile/profile.h"
#include "tables/catalog.h"

/* Adds every good one to the catalog; a table file comes before a copy of the same name. False,
 * with the first fault, if any is bad. */
bool table_files_load(const Profile *profile, Catalog *catalog, Error *error);

/* Whether keeping the table would add anything. */
bool table_files_lack(const Catalog *catalog, const Table *table);

/* Stores a copy, in place of any earlier copy of that name. */
bool table_files_store(const Profile *profile, const Catalog *catalog, const Table *table,
                       Error *error);

/* Stores a copy of a server's table and adds it to the catalog. It refuses to replace a table. */
bool table_files_keep(const Profile *profile, Catalog *catalog, const Table *table, Error *error);
