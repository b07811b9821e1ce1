/* Opens Carom's SQLite file: checks it without writing to it, and only then migrates it. */
#pragma once

#include "base/text.h"

#include <sqlite3.h>

/* The number of the last migration, and so the file's `user_version`. */
enum { DATABASE_FORMAT = 4 };

/* Refuses a file that is damaged, not Carom's, or from a newer release, and leaves it as it is. A
 * missing file passes. Its time does not grow with the results. */
bool database_check(const char *path, Error *error);

/* Opens and migrates a database that has passed the check, or creates one. On failure it returns
 * NULL, and sets whether a later try may work. */
sqlite3 *database_open(const char *path, bool *is_disk_full, Error *error);

/* For use while nothing writes; it needs no room on the disk. Where there is no database yet, it
 * gives an empty one. NULL on failure. */
sqlite3 *database_open_to_read(const char *path, Error *error);

/* Opens another connection, for another thread, to a database that is open already. NULL on
 * failure. */
sqlite3 *database_connect(const char *path, Error *error);

/* Call it after an SQLite call has failed. It puts the file and the cause in the error, and returns
 * false. */
bool database_fail(sqlite3 *database, Error *error);

/* Whether the last SQLite call failed because the file is damaged. */
bool database_is_damaged(sqlite3 *database);

bool database_run(sqlite3 *database, const char *sql, Error *error);

/* On a full disk, the file may be of an older format. */
bool database_has_table(sqlite3 *database, const char *table);

/* Moves the write-ahead log into the file and empties it, since it has old copies of deleted rows.
 * It does not wait, and fails while another connection is reading. */
bool database_empty_log(sqlite3 *database);
