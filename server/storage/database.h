/* Opens Carom's SQLite file: checks it without writing to it, and only then migrates it. */
#pragma once

#include "base/text.h"

#include <sqlite3.h>

/* The number of the last migration, and so the file's `user_version`. */
enum { DATABASE_FORMAT = 2 };

/* Creates it if there is none. One that is damaged, not ours, or from a newer release is left as it
 * is. NULL on failure. */
sqlite3 *database_open(const char *path, Error *error);

/* A further connection, for another thread, to one that is open. NULL on failure. */
sqlite3 *database_connect(const char *path, Error *error);

/* For a call on it that has just failed. Names the file and the cause, and returns false. */
bool database_fail(sqlite3 *database, Error *error);

/* Whether that call found it damaged. */
bool database_is_damaged(sqlite3 *database);

bool database_run(sqlite3 *database, const char *sql, Error *error);
