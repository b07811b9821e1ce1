#include "server/storage/records.h"

#include "base/clock.h"
#include "base/files.h"
#include "base/memory.h"
#include "server/storage/ratings.h"
#include "server/storage/results_db.h"

struct Records {
    Sql sql;
    Path path;
    bool is_read_only; /* the disk was full at the start, and may still be */
};

/* Takes the connection over, in place of the last. */
static void use_database(Records *records, sqlite3 *database)
{
    sql_clear(&records->sql);
    if (records->sql.is_damaged) {
        sqlite3_db_config(records->sql.database, SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, 1, NULL);
    }
    sqlite3_close(records->sql.database);
    records->sql.database = database;
}

Records *records_open(const char *path, Error *error)
{
    Records *records = must_allocate(1, sizeof *records);
    text_copy(records->path.text, sizeof records->path.text, path);
    sqlite3 *database =
        database_check(path, error) ? database_open(path, &records->is_read_only, error) : NULL;
    records->sql.database = records->is_read_only ? database_open_to_read(path, error) : database;
    if (records->sql.database == NULL) {
        free(records);
        return NULL;
    }
    return records;
}

bool records_are_writable(Records *records, Error *error)
{
    sqlite3 *database =
        records->is_read_only ? database_open(records->path.text, &(bool){0}, error) : NULL;
    if (database != NULL) {
        use_database(records, database);
        records->is_read_only = false;
    }
    return !records->is_read_only;
}

void records_close(Records *records)
{
    if (records != NULL) {
        use_database(records, NULL);
        free(records);
    }
}

bool records_begin(Records *records, Error *error)
{
    if (records->sql.is_damaged) {
        return fail(error, "%s is damaged, and is no longer written to",
                    sqlite3_db_filename(records->sql.database, "main"));
    }
    return records_are_writable(records, error) &&
           sql_run(&records->sql, "BEGIN IMMEDIATE", NULL, error);
}

bool records_commit(Records *records, Error *error)
{
    int has_moved = 0;
    sqlite3_file_control(records->sql.database, "main", SQLITE_FCNTL_HAS_MOVED, &has_moved);
    if (has_moved) {
        return fail(error, "%s has been moved, replaced or deleted",
                    sqlite3_db_filename(records->sql.database, "main"));
    }
    return sql_run(&records->sql, "COMMIT", NULL, error);
}

void records_abandon(Records *records)
{
    if (!sqlite3_get_autocommit(records->sql.database)) {
        sql_run(&records->sql, "ROLLBACK", NULL, &(Error){0});
    }
}

bool records_put_room(Records *records, const SavedRoom *room, Error *error)
{
    uint8_t buffer[Checkpoint_size];
    ByteWriter checkpoint = BYTE_WRITER(buffer);
    protobuf_encode(Checkpoint_fields, &room->checkpoint, &checkpoint);
    SqlValue hash = sql_integer((int64_t)room->table->hash);
    return sql_run(&records->sql, "INSERT OR IGNORE INTO tables VALUES (?, ?)",
                   SQL_VALUES(hash, sql_blob(room->table->compiled)), error) &&
           sql_run(&records->sql, "INSERT OR REPLACE INTO rooms VALUES (?, ?, ?, ?, ?, ?)",
                   SQL_VALUES(sql_integer((int64_t)room->checkpoint.room_id),
                              sql_integer(clock_date_s()), hash,
                              sql_blob(written_bytes(&checkpoint)), sql_blob(room->world),
                              sql_blob(room->lobby)),
                   error);
}

bool records_forget_room(Records *records, uint64_t room_id, Error *error)
{
    return sql_run(&records->sql, "DELETE FROM rooms WHERE id = ?",
                   SQL_VALUES(sql_integer((int64_t)room_id)), error);
}

static bool put_seat(Sql *sql, const MatchResult *result, SqlValue match, SqlValue date,
                     uint32_t index, Error *error)
{
    static const char trim[] =
        "DELETE FROM high_scores WHERE rowid IN (SELECT rowid FROM high_scores"
        " WHERE table_name = ? ORDER BY score DESC, rowid LIMIT -1 OFFSET ?)";
    const ResultSeat *seat = &result->seats[index];
    NetFingerprint fingerprint = result_seat_fingerprint(seat);
    SqlValue name = sql_text(result_seat_is_person(seat) ? seat->name : NULL);
    SqlValue player = sql_text(result_seat_is_person(seat) ? fingerprint.text : NULL);
    SqlValue table = sql_text(result->table);
    SqlValue score = sql_integer(seat->score);
    return sql_run(sql, "INSERT INTO result_seats VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
                   SQL_VALUES(match, sql_integer(index), name, player, score,
                              sql_integer(seat->has_left), sql_real(result_seat_bot_share(seat)),
                              sql_integer(seat->is_rated)),
                   error) &&
           (!seat->sets_high_score ||
            (sql_run(sql, "INSERT INTO high_scores VALUES (?, ?, ?, ?, ?, ?, ?)",
                     SQL_VALUES(table, score, name, player, date, match, sql_integer(index)),
                     error) &&
             sql_run(sql, trim, SQL_VALUES(table, sql_integer(KEPT_HIGH_SCORES)), error)));
}

bool records_put_result(Records *records, const SavedRoom *room, const char *replay, Saved *saved,
                        Error *error)
{
    Sql *sql = &records->sql;
    const MatchResult *result = room->result;
    MatchId id = match_id_of(room->checkpoint.room_id, result->match_number);
    *saved = (Saved){.match_number = result->match_number};
    SqlValue date = sql_integer(clock_date_s() - room->age_s);
    SqlValue winner = result->winner != NO_SEAT ? sql_integer(result->winner) : (SqlValue){0};
    bool is_done = sql_run(
        sql, "INSERT OR IGNORE INTO results VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
        SQL_VALUES(sql_text(id.text), date, sql_text(result->mode), sql_text(result->table),
                   sql_integer(result->ticks), winner, sql_text(replay),
                   sql_text(outcome_name(result->outcome)), sql_text(room->checkpoint.code),
                   sql_integer(!room->checkpoint.is_private || room->checkpoint.is_reserved)),
        error);
    if (!is_done || sqlite3_changes(sql->database) == 0) {
        return is_done;
    }
    for (uint32_t seat = 0; is_done && seat < result->seats_count; seat++) {
        is_done = !result->seats[seat].has_played ||
                  put_seat(sql, result, sql_text(id.text), date, seat, error);
    }
    return is_done && ratings_add_result(sql, id.text, saved, error);
}

bool records_have_result(Records *records, const SavedRoom *room)
{
    return results_db_has(&records->sql,
                          match_id_of(room->checkpoint.room_id, room->result->match_number).text);
}

bool records_put_audit(Records *records, const AuditEntry *entry, Error *error)
{
    return audit_db_put(&records->sql, entry, clock_date_s() - entry->age_s, error);
}

bool records_prune_audit(Records *records, Retention retention, int64_t *deleted, Error *error)
{
    bool is_done = records_begin(records, error) &&
                   audit_db_prune(&records->sql, retention, clock_date_s(), deleted, error) &&
                   records_commit(records, error);
    records_abandon(records);
    return is_done;
}

bool records_erase_deleted(Records *records)
{
    return database_empty_log(records->sql.database);
}

static void read_best_score(void *context, sqlite3_stmt *row)
{
    char table[TABLE_NAME_SIZE];
    sql_column_text(row, 0, table, sizeof table);
    best_scores_offer(context, table, sql_column_count(row, 1));
}

void records_best_scores(Records *records, BestScores *best)
{
    sql_each_row(&records->sql, "SELECT table_name, max(score) FROM high_scores GROUP BY 1", NULL,
                 read_best_score, best, &(Error){0});
}

static void read_high_score(void *context, sqlite3_stmt *row)
{
    HighScores *scores = context;
    HighScore *entry = &scores->entries[scores->count++];
    entry->score = sql_column_count(row, 0);
    sql_column_text(row, 1, entry->name, sizeof entry->name);
    entry->achieved_at = sqlite3_column_int64(row, 2);
}

void records_high_scores(Records *records, const char *table_name, HighScores *scores)
{
    static const char text[] = "SELECT score, name, achieved_at FROM high_scores"
                               " WHERE table_name = ? ORDER BY score DESC, rowid LIMIT ?";
    scores->count = 0;
    sql_each_row(&records->sql, text,
                 SQL_VALUES(sql_text(table_name), sql_integer(KEPT_HIGH_SCORES)), read_high_score,
                 scores, &(Error){0});
}

static void spare_replay(void *context, sqlite3_stmt *row)
{
    replay_folder_spare(context, (const char *)sqlite3_column_text(row, 0));
}

void records_spare_best_replays(Records *records, ReplayFolder *replays)
{
    static const char text[] =
        "SELECT replay FROM (SELECT match_id, row_number() OVER"
        "  (PARTITION BY table_name ORDER BY score DESC, rowid) AS place FROM high_scores)"
        " JOIN results USING (match_id) WHERE place <= ? AND replay IS NOT NULL";
    replay_folder_spare_none(replays);
    sql_each_row(&records->sql, text, SQL_VALUES(sql_integer(SPARED_HIGH_SCORES)), spare_replay,
                 replays, &(Error){0});
}

typedef struct RoomVisitor {
    void (*visit)(void *context, const StoredRoom *room);
    void *context;
} RoomVisitor;

/* A column that the file lacks is empty. On a full disk it may be of an older format. */
static Bytes column_bytes(sqlite3_stmt *row, int column)
{
    if (column >= sqlite3_column_count(row)) {
        return (Bytes){0};
    }
    const uint8_t *data = sqlite3_column_blob(row, column);
    return (Bytes){data, (size_t)sqlite3_column_bytes(row, column)};
}

static void read_room(void *context, sqlite3_stmt *row)
{
    const RoomVisitor *visitor = context;
    visitor->visit(visitor->context, &(StoredRoom){.id = (uint64_t)sqlite3_column_int64(row, 1),
                                                   .saved_at = sqlite3_column_int64(row, 2),
                                                   .table = column_bytes(row, 0),
                                                   .checkpoint = column_bytes(row, 4),
                                                   .world = column_bytes(row, 5),
                                                   .lobby = column_bytes(row, 6)});
}

bool records_each_room(Records *records, void (*visit)(void *context, const StoredRoom *room),
                       void *context, Error *error)
{
    static const char text[] = "SELECT compiled, rooms.* FROM rooms"
                               " LEFT JOIN tables ON hash = table_hash ORDER BY saved_at DESC";
    bool is_done =
        sql_each_row(&records->sql, text, NULL, read_room, &(RoomVisitor){visit, context}, error);
    /* This only tidies up, so a full disk may put it off until the next start. */
    sql_run(&records->sql, "DELETE FROM tables WHERE hash NOT IN (SELECT table_hash FROM rooms)",
            NULL, &(Error){0});
    return is_done;
}
