#include "server/storage/results_db.h"

/* The row `latest` of results, with the private fields only if ?1 is true. A result of 1.0 has no
 * bot share: there a seat with a name counts as all its player's. */
#define RESULT_JSON                                                                                \
    "json_remove(json_object('match_id', match_id, 'finished_at', finished_at, 'room', room,"      \
    "  'mode', mode, 'table', table_name, 'ticks', ticks, 'winner', winner, 'outcome', outcome,"   \
    "  'replay', replay, 'seats', json((SELECT json_group_array(json_remove(json_object("          \
    "    'seat', seat, 'name', name, 'key', player, 'score', score,"                               \
    "    'left', json(iif(has_left, 'true', 'false')),"                                            \
    "    'bot_share', round(coalesce(bot_share, name IS NULL), 4)), iif(?1, '$.none', '$.key')))"  \
    "   FROM result_seats WHERE match_id = latest.match_id))), iif(?1, '$.none', '$.room'))"

#define RESULTS_JSON(condition)                                                                    \
    "SELECT json_group_array(" RESULT_JSON ") FROM (SELECT * FROM results WHERE rowid < coalesce(" \
    "   (SELECT rowid FROM results WHERE match_id = ?3), 9e18) " condition                         \
    "  ORDER BY rowid DESC LIMIT ?2) AS latest"

static void note_row(void *context, sqlite3_stmt *row)
{
    (void)row;
    *(bool *)context = true;
}

bool results_db_has(Sql *sql, const char *match_id)
{
    bool has = false;
    sql_each_row(sql, "SELECT 1 FROM results WHERE match_id = ?", SQL_VALUES(sql_text(match_id)),
                 note_row, &has, &(Error){0});
    return has;
}

char *results_db_json(Sql *sql, const ResultsQuery *query, Error *error)
{
    const char *text =
        query->mode != NULL   ? RESULTS_JSON("AND mode = ?4")
        : query->room != NULL ? RESULTS_JSON("AND room = ?4")
        : query->is_showcase
            ? RESULTS_JSON("AND is_public = 1 AND outcome != 'abandoned' AND replay IS NOT NULL")
            : RESULTS_JSON("");
    return sql_read_text(sql, text,
                         SQL_VALUES(sql_integer(query->is_for_operator), sql_integer(query->count),
                                    sql_text(query->before),
                                    sql_text(query->mode != NULL ? query->mode : query->room)),
                         error);
}

static void read_cursor(void *context, sqlite3_stmt *row)
{
    sql_column_text(row, 0, ((ResultCursor *)context)->after.text, sizeof(MatchId));
}

bool result_cursor_load(Sql *sql, ResultCursor *cursor, Error *error)
{
    static const char text[] =
        "SELECT coalesce((SELECT match_id FROM cursors WHERE name = 'results-url'),"
        "  (SELECT match_id FROM results ORDER BY rowid DESC LIMIT 1))";
    return sql_each_row(sql, text, NULL, read_cursor, cursor, error);
}

bool result_cursor_store(Sql *sql, const ResultCursor *cursor, Error *error)
{
    return sql_run(sql, "INSERT OR REPLACE INTO cursors VALUES ('results-url', ?)",
                   SQL_VALUES(sql_text(cursor->after.text)), error);
}

static void read_next(void *context, sqlite3_stmt *row)
{
    NextResult *next = context;
    next->json = sql_copy_text(row);
    sql_column_text(row, 1, next->id.text, sizeof next->id.text);
    next->remaining = sql_column_count(row, 2);
}

bool result_cursor_peek(Sql *sql, const ResultCursor *cursor, NextResult *next, Error *error)
{
    static const char text[] =
        "SELECT " RESULT_JSON ", match_id, (SELECT max(rowid) FROM results) - rowid + 1"
        " FROM results AS latest"
        " WHERE rowid > coalesce((SELECT rowid FROM results WHERE match_id = ?2), 0)"
        " ORDER BY rowid LIMIT 1";
    *next = (NextResult){0};
    return sql_each_row(sql, text, SQL_VALUES(sql_integer(true), sql_text(cursor->after.text)),
                        read_next, next, error);
}
