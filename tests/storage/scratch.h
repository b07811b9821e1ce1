/* A folder for one test, and the files in it. */
#pragma once

#include "base/bytes.h"
#include "base/files.h"
#include "tests/unit/check.h"

#include <ftw.h>
#include <sqlite3.h>
#include <stdio.h>
#include <stdlib.h>

/* With what a URI or an SQL string would trip over. */
static char scratch[] = "/tmp/carom test's ?%41#-XXXXXX";

static inline void open_scratch(void)
{
    cr_assert_not_null(mkdtemp(scratch));
}

static inline int remove_one(const char *path, const struct stat *status, int kind,
                             struct FTW *walk)
{
    (void)status;
    (void)kind;
    (void)walk;
    return remove(path);
}

static inline void close_scratch(void)
{
    nftw(scratch, remove_one, 8, FTW_DEPTH | FTW_PHYS);
}

static inline Path in_scratch(const char *name)
{
    Path path;
    cr_assert(path_join(&path, scratch, name, &(Error){0}));
    return path;
}

/* The caller frees its data. */
static inline ByteWriter contents_of(const char *path)
{
    Error error;
    ByteWriter file = {0};
    file.data = file_read(path, 1 << 24, &file.size, &error);
    cr_assert_not_null(file.data, "%s", error.text);
    return file;
}

static inline void put_file(const char *path, Bytes bytes)
{
    cr_assert(file_write(path, bytes.data, bytes.size, FILE_REPLACE, &(Error){0}));
}

/* Runs it on the scratch folder's database. Returns the first column of the first row, or -1. */
static inline int64_t ask(const char *sql)
{
    sqlite3 *database = NULL;
    sqlite3_stmt *statement = NULL;
    sqlite3_open(in_scratch("carom.db").text, &database);
    sqlite3_busy_timeout(database, 10000);
    cr_assert_eq(sqlite3_prepare_v2(database, sql, -1, &statement, NULL), SQLITE_OK, "%s",
                 sqlite3_errmsg(database));
    int64_t answer =
        sqlite3_step(statement) == SQLITE_ROW ? sqlite3_column_int64(statement, 0) : -1;
    sqlite3_finalize(statement);
    sqlite3_close(database);
    return answer;
}
