#include "server/storage/admin_db.h"

/* Compiles a statement. NULL on failure. */
static sqlite3_stmt *prepare(sqlite3 *database, const char *sql, Error *error)
{
    sqlite3_stmt *statement = NULL;
    if (sqlite3_prepare_v2(database, sql, -1, &statement, NULL) != SQLITE_OK) {
        database_fail(database, error);
    }
    return statement;
}

static bool finish(sqlite3_stmt *statement, int status, Error *error)
{
    bool is_done = status == SQLITE_DONE || database_fail(sqlite3_db_handle(statement), error);
    sqlite3_finalize(statement);
    return is_done;
}

bool admin_db_put_ban(sqlite3 *database, const Ban *ban, Error *error)
{
    sqlite3_stmt *statement =
        prepare(database, "INSERT OR REPLACE INTO bans VALUES (?, ?, ?, ?, nullif(?, 0))", error);
    if (statement == NULL) {
        return false;
    }
    sqlite3_bind_text(statement, 1, ban->target, -1, SQLITE_STATIC);
    sqlite3_bind_text(statement, 2, ban->name, -1, SQLITE_STATIC);
    sqlite3_bind_text(statement, 3, ban->reason, -1, SQLITE_STATIC);
    sqlite3_bind_int64(statement, 4, ban->banned_at);
    sqlite3_bind_int64(statement, 5, ban->expires_at);
    return finish(statement, sqlite3_step(statement), error);
}

bool admin_db_remove_ban(sqlite3 *database, const char *target, Error *error)
{
    sqlite3_stmt *statement = prepare(database, "DELETE FROM bans WHERE target = ?", error);
    if (statement == NULL) {
        return false;
    }
    sqlite3_bind_text(statement, 1, target, -1, SQLITE_STATIC);
    return finish(statement, sqlite3_step(statement), error);
}

static void read_text_column(sqlite3_stmt *statement, int column, char *out, size_t size)
{
    const char *text = (const char *)sqlite3_column_text(statement, column);
    text_clean(out, size, text != NULL ? text : "", size);
}

bool admin_db_each_ban(sqlite3 *database, void (*visit)(void *context, const Ban *ban),
                       void *context, Error *error)
{
    sqlite3_stmt *statement = prepare(database, "SELECT * FROM bans ORDER BY banned_at", error);
    int status = SQLITE_OK;
    while (statement != NULL && (status = sqlite3_step(statement)) == SQLITE_ROW) {
        Ban ban = {.banned_at = sqlite3_column_int64(statement, 3),
                   .expires_at = sqlite3_column_int64(statement, 4)};
        read_text_column(statement, 0, ban.target, sizeof ban.target);
        read_text_column(statement, 1, ban.name, sizeof ban.name);
        read_text_column(statement, 2, ban.reason, sizeof ban.reason);
        visit(context, &ban);
    }
    return statement != NULL && finish(statement, status, error);
}

char *admin_db_results_json(sqlite3 *database, int count, Error *error)
{
    static const char sql[] =
        "SELECT json_group_array(json_object('match_id', match_id, 'finished_at', finished_at,"
        "  'mode', mode, 'table', table_name, 'ticks', ticks, 'winner', winner, 'replay', replay,"
        "  'seats', json((SELECT json_group_array(json_object('seat', seat, 'name', name,"
        "    'score', score)) FROM result_seats WHERE match_id = latest.match_id))))"
        " FROM (SELECT * FROM results ORDER BY rowid DESC LIMIT ?) AS latest";
    sqlite3_stmt *statement = prepare(database, sql, error);
    if (statement == NULL) {
        return NULL;
    }
    sqlite3_bind_int(statement, 1, count);
    int status = sqlite3_step(statement);
    char *json =
        status == SQLITE_ROW ? sqlite3_mprintf("%s\n", sqlite3_column_text(statement, 0)) : NULL;
    finish(statement, json != NULL ? SQLITE_DONE : status, error);
    return json;
}
