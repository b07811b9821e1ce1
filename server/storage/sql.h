/* Runs SQL with bound values on one connection, and keeps the statements compiled. One thread uses
 * it at a time. A statement is known by the address of its text, which must be in static storage.
 */
#pragma once

#include "base/bytes.h"
#include "server/storage/database.h"

enum { MAX_SQL_STATEMENTS = 64 };

/* Set `database`, which is borrowed, and zero the rest. */
typedef struct Sql {
    sqlite3 *database;
    bool is_damaged; /* a statement has found that the file is */
    uint32_t count;
    const char *texts[MAX_SQL_STATEMENTS];
    sqlite3_stmt *statements[MAX_SQL_STATEMENTS];
} Sql;

/* Frees the statements, so that the connection can be closed. */
void sql_clear(Sql *sql);

/* A value for a statement's parameter. A zeroed SqlValue is NULL. */
typedef struct SqlValue {
    int type;
    int64_t integer;
    double real;
    Bytes bytes; /* borrowed */
} SqlValue;

#define SQL_VALUES(...) ((const SqlValue[]){__VA_ARGS__})

SqlValue sql_integer(int64_t value);
SqlValue sql_real(double value);
SqlValue sql_text(const char *value); /* NULL gives NULL */
SqlValue sql_blob(Bytes value);

/* What a row's columns hold lasts until the visit returns. It may run other statements. */
typedef void SqlVisitor(void *context, sqlite3_stmt *row);

/* Both take a value for each of the statement's parameters. */
bool sql_run(Sql *sql, const char *text, const SqlValue *values, Error *error);
bool sql_each_row(Sql *sql, const char *text, const SqlValue *values, SqlVisitor *visit,
                  void *context, Error *error);

/* For a statement that gives one text, which the caller frees. NULL on failure. */
char *sql_read_text(Sql *sql, const char *text, const SqlValue *values, Error *error);

/* A row's first column, for the caller to free. */
char *sql_copy_text(sqlite3_stmt *row);

/* A row's column, cleaned as users' text is. NULL reads as empty. */
void sql_column_text(sqlite3_stmt *row, int column, char *out, size_t size);

/* A row's column, held to the range of the result. */
uint32_t sql_column_count(sqlite3_stmt *row, int column);
