#include "server/storage/sql.h"

#include "base/memory.h"
#include "base/scalar.h"

#include <assert.h>

void sql_clear(Sql *sql)
{
    while (sql->count > 0) {
        sqlite3_finalize(sql->statements[--sql->count]);
    }
}

SqlValue sql_integer(int64_t value)
{
    return (SqlValue){SQLITE_INTEGER, .integer = value};
}

SqlValue sql_real(double value)
{
    return (SqlValue){SQLITE_FLOAT, .real = value};
}

SqlValue sql_text(const char *value)
{
    return value != NULL ? (SqlValue){SQLITE_TEXT, .bytes = {(const uint8_t *)value, strlen(value)}}
                         : (SqlValue){0};
}

SqlValue sql_blob(Bytes value)
{
    return (SqlValue){SQLITE_BLOB, .bytes = value};
}

/* NULL on failure. */
static sqlite3_stmt *compile(Sql *sql, const char *text)
{
    for (uint32_t i = 0; i < sql->count; i++) {
        if (sql->texts[i] == text) {
            return sql->statements[i];
        }
    }
    assert(sql->count < MAX_SQL_STATEMENTS);
    sqlite3_stmt *statement = NULL;
    if (sqlite3_prepare_v2(sql->database, text, -1, &statement, NULL) == SQLITE_OK) {
        sql->texts[sql->count] = text;
        sql->statements[sql->count++] = statement;
    }
    return statement;
}

static void bind(sqlite3_stmt *statement, int parameter, const SqlValue *value)
{
    const Bytes *bytes = &value->bytes;
    if (value->type == SQLITE_INTEGER) {
        sqlite3_bind_int64(statement, parameter, value->integer);
    } else if (value->type == SQLITE_FLOAT) {
        sqlite3_bind_double(statement, parameter, value->real);
    } else if (value->type == SQLITE_TEXT) {
        sqlite3_bind_text(statement, parameter, (const char *)bytes->data, (int)bytes->size,
                          SQLITE_STATIC);
    } else if (value->type == SQLITE_BLOB) {
        sqlite3_bind_blob(statement, parameter, bytes->data, (int)bytes->size, SQLITE_STATIC);
    }
}

bool sql_each_row(Sql *sql, const char *text, const SqlValue *values, SqlVisitor *visit,
                  void *context, Error *error)
{
    sqlite3_stmt *statement = compile(sql, text);
    for (int i = 0; values != NULL && i < sqlite3_bind_parameter_count(statement); i++) {
        bind(statement, i + 1, &values[i]);
    }
    int status = SQLITE_ERROR;
    while (statement != NULL && (status = sqlite3_step(statement)) == SQLITE_ROW) {
        if (visit != NULL) {
            visit(context, statement);
        }
    }
    bool is_done = status == SQLITE_DONE || database_fail(sql->database, error);
    sql->is_damaged |= database_is_damaged(sql->database);
    if (statement != NULL) {
        sqlite3_reset(statement);
        sqlite3_clear_bindings(statement);
    }
    return is_done;
}

bool sql_run(Sql *sql, const char *text, const SqlValue *values, Error *error)
{
    return sql_each_row(sql, text, values, NULL, NULL, error);
}

char *sql_copy_text(sqlite3_stmt *row)
{
    const char *text = (const char *)sqlite3_column_text(row, 0);
    return must_have(strdup(text != NULL ? text : ""));
}

static void keep_text(void *context, sqlite3_stmt *row)
{
    char **kept = context;
    *kept = *kept != NULL ? *kept : sql_copy_text(row);
}

char *sql_read_text(Sql *sql, const char *text, const SqlValue *values, Error *error)
{
    char *read = NULL;
    sql_each_row(sql, text, values, keep_text, (void *)&read, error);
    return read;
}

void sql_column_text(sqlite3_stmt *row, int column, char *out, size_t size)
{
    const char *text = (const char *)sqlite3_column_text(row, column);
    text_clean(out, size, text != NULL ? text : "", size);
}

uint32_t sql_column_count(sqlite3_stmt *row, int column)
{
    return (uint32_t)clamp_int(sqlite3_column_int64(row, column), 0, UINT32_MAX);
}
