#include "server/storage/boards.h"

#include "base/files.h"
#include "proto/carom/result.h"

typedef struct BoardCursor {
    const BoardQuery *query;
    Board *board;
    bool has_own;
} BoardCursor;

/* Every query's first two columns are a name, and whether the row is the asker's own. */
static BoardRow *start_row(BoardCursor *cursor, sqlite3_stmt *columns)
{
    BoardRow *row = &cursor->board->rows[cursor->board->rows_count++];
    *row = (BoardRow){.place = cursor->board->rows_count, .is_own = sqlite3_column_int(columns, 1)};
    sql_column_text(columns, 0, row->name, sizeof row->name);
    cursor->has_own |= row->is_own;
    return row;
}

static void read_replay(const BoardCursor *cursor, sqlite3_stmt *columns, int column, BoardRow *row)
{
    const char *folder = cursor->query->replay_folder;
    Path path;
    sql_column_text(columns, column, row->replay, sizeof row->replay);
    if (folder == NULL || !path_join(&path, folder, row->replay, &(Error){0}) ||
        !file_exists(path.text)) {
        row->replay[0] = '\0';
    }
}

static void read_rating(void *context, sqlite3_stmt *columns)
{
    BoardRow *row = start_row(context, columns);
    row->rating = sqlite3_column_double(columns, 2);
    row->deviation = sqlite3_column_double(columns, 3);
    row->matches = sql_column_count(columns, 4);
    row->place = sqlite3_column_count(columns) > 5 ? sql_column_count(columns, 5) : row->place;
}

static void read_high_score(void *context, sqlite3_stmt *columns)
{
    BoardRow *row = start_row(context, columns);
    row->score = sql_column_count(columns, 2);
    row->date = sqlite3_column_int64(columns, 3);
    read_replay(context, columns, 4, row);
}

static void read_match(void *context, sqlite3_stmt *columns)
{
    BoardRow *row = start_row(context, columns);
    char outcome[16];
    sql_column_text(columns, 2, row->table, sizeof row->table);
    sql_column_text(columns, 3, outcome, sizeof outcome);
    while (row->outcome < OUTCOME_ABANDONED && strcmp(outcome, outcome_name(row->outcome)) != 0) {
        row->outcome++;
    }
    row->score = sql_column_count(columns, 4);
    row->rival_score = sql_column_count(columns, 5);
    bool has_rival = sqlite3_column_type(columns, 5) != SQLITE_NULL;
    bool is_decided = has_rival && row->outcome != OUTCOME_ABANDONED;
    row->wins = is_decided && sqlite3_column_int(columns, 6);
    row->draws = is_decided && sqlite3_column_int(columns, 7) && row->score >= row->rival_score;
    row->losses = is_decided && !row->wins && !row->draws;
    row->is_rated = sqlite3_column_type(columns, 8) != SQLITE_NULL;
    row->rating = sqlite3_column_double(columns, 8);
    row->date = sqlite3_column_int64(columns, 9);
    read_replay(context, columns, 10, row);
}

static void read_rival(void *context, sqlite3_stmt *columns)
{
    BoardRow *row = start_row(context, columns);
    row->wins = sql_column_count(columns, 2);
    row->losses = sql_column_count(columns, 3);
    row->draws = sql_column_count(columns, 4);
    row->date = sqlite3_column_int64(columns, 5);
}

/* The parameters are the asker, the subject and the number of rows. */
static const struct {
    const char *text;
    SqlVisitor *read;
} queries[] = {
    [BOARD_RATINGS] = {"SELECT name, player = ?1, rating, deviation, matches FROM ratings"
                       " WHERE mode = ?2 ORDER BY rating DESC LIMIT ?3",
                       read_rating},
    [BOARD_HIGH_SCORES] = {"SELECT name, player = ?1, score, achieved_at, replay"
                           " FROM high_scores LEFT JOIN results USING (match_id)"
                           " WHERE high_scores.table_name = ?2"
                           " ORDER BY score DESC, high_scores.rowid LIMIT ?3",
                           read_high_score},
    [BOARD_HISTORY] =
        {"SELECT (SELECT group_concat(name, ', ') FROM result_seats"
         "   WHERE match_id = own.match_id AND seat != own.seat), 0, table_name, outcome, score,"
         "  (SELECT max(score) FROM result_seats WHERE match_id = own.match_id AND seat != "
         "own.seat),"
         "  winner = own.seat, winner IS NULL AND NOT has_left, rating_change, finished_at, replay"
         " FROM history JOIN result_seats AS own USING (match_id, seat)"
         "  JOIN results USING (match_id)"
         " WHERE history.player = ?1 ORDER BY number DESC LIMIT ?3",
         read_match},
    [BOARD_RIVALS] = {"SELECT name, 0, wins, losses, draws, played_at FROM rivals WHERE player = ?1"
                      " ORDER BY wins + losses + draws DESC, played_at DESC LIMIT ?3",
                      read_rival},
};

bool board_read(Sql *sql, const BoardQuery *query, Board *board, Error *error)
{
    static const char own_rating[] =
        "SELECT name, 1, rating, deviation, matches,"
        "  1 + (SELECT count(*) FROM ratings WHERE mode = ?2 AND rating > own.rating)"
        " FROM ratings AS own WHERE player = ?1 AND mode = ?2";
    const SqlValue values[] = {sql_text(query->asker), sql_text(query->subject),
                               sql_integer(query->most_rows)};
    BoardCursor cursor = {query, board};
    board->kind = query->kind;
    board->rows_count = 0;
    text_copy(board->subject, sizeof board->subject, query->subject);
    return sql_each_row(sql, queries[query->kind].text, values, queries[query->kind].read, &cursor,
                        error) &&
           (query->kind != BOARD_RATINGS || cursor.has_own ||
            sql_each_row(sql, own_rating, values, read_rating, &cursor, error));
}
