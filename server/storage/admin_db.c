#include "server/storage/admin_db.h"

#include "server/storage/sql.h"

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

bool admin_db_each_ban(sqlite3 *database, void (*visit)(void *context, const Ban *ban),
                       void *context, Error *error)
{
    sqlite3_stmt *statement = prepare(database, "SELECT * FROM bans ORDER BY banned_at", error);
    int status = SQLITE_OK;
    while (statement != NULL && (status = sqlite3_step(statement)) == SQLITE_ROW) {
        Ban ban = {.banned_at = sqlite3_column_int64(statement, 3),
                   .expires_at = sqlite3_column_int64(statement, 4)};
        sql_column_text(statement, 0, ban.target, sizeof ban.target);
        sql_column_text(statement, 1, ban.name, sizeof ban.name);
        sql_column_text(statement, 2, ban.reason, sizeof ban.reason);
        visit(context, &ban);
    }
    return statement != NULL && finish(statement, status, error);
}

bool admin_db_has_result(sqlite3 *database, const char *match_id)
{
    sqlite3_stmt *statement =
        prepare(database, "SELECT 1 FROM results WHERE match_id = ?", &(Error){0});
    sqlite3_bind_text(statement, 1, match_id, -1, SQLITE_STATIC);
    bool has = sqlite3_step(statement) == SQLITE_ROW;
    sqlite3_finalize(statement);
    return has;
}

/* A result of 1.0 has no bot share. There a seat with a name counts as all its player's. */
#define RESULTS_JSON(condition)                                                                    \
    "SELECT json_group_array(json_object('match_id', match_id, 'finished_at', finished_at,"        \
    "  'mode', mode, 'table', table_name, 'ticks', ticks, 'winner', winner, 'outcome', outcome,"   \
    "  'replay', replay, 'seats', json((SELECT json_group_array(json_object('seat', seat,"         \
    "    'name', name, 'score', score, 'left', json(iif(has_left, 'true', 'false')),"              \
    "    'bot_share', round(coalesce(bot_share, name IS NULL), 4)))"                               \
    "   FROM result_seats WHERE match_id = latest.match_id))))"                                    \
    " FROM (SELECT * FROM results WHERE rowid < coalesce("                                         \
    "   (SELECT rowid FROM results WHERE match_id = ?2), 9e18) " condition                         \
    "  ORDER BY rowid DESC LIMIT ?1) AS latest"

char *admin_db_results_json(sqlite3 *database, const ResultsQuery *query, Error *error)
{
    sqlite3_stmt *statement = prepare(
        database, query->mode != NULL ? RESULTS_JSON("AND mode = ?3") : RESULTS_JSON(""), error);
    if (statement == NULL) {
        return NULL;
    }
    sqlite3_bind_int(statement, 1, query->count);
    sqlite3_bind_text(statement, 2, query->before, -1, SQLITE_STATIC);
    if (query->mode != NULL) {
        sqlite3_bind_text(statement, 3, query->mode, -1, SQLITE_STATIC);
    }
    int status = sqlite3_step(statement);
    char *json =
        status == SQLITE_ROW ? sqlite3_mprintf("%s\n", sqlite3_column_text(statement, 0)) : NULL;
    finish(statement, json != NULL ? SQLITE_DONE : status, error);
    return json;
}
