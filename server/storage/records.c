#include "server/storage/records.h"

#include "base/clock.h"
#include "base/files.h"
#include "base/memory.h"
#include "proto/carom/network.h"

typedef enum Statement {
    PUT_TABLE,
    PUT_ROOM,
    FORGET_ROOM,
    PUT_RESULT,
    PUT_RESULT_SEAT,
    PUT_HIGH_SCORE,
    TRIM_HIGH_SCORES,
    GET_HIGH_SCORES,
    GET_ROOMS,
    STATEMENT_COUNT,
} Statement;

static const char *const statement_texts[STATEMENT_COUNT] = {
    [PUT_TABLE] = "INSERT OR IGNORE INTO tables VALUES (?, ?)",
    [PUT_ROOM] = "INSERT OR REPLACE INTO rooms VALUES (?, ?, ?, ?, ?)",
    [FORGET_ROOM] = "DELETE FROM rooms WHERE id = ?",
    [PUT_RESULT] = "INSERT OR IGNORE INTO results VALUES (?, ?, ?, ?, ?, ?, ?)",
    [PUT_RESULT_SEAT] = "INSERT INTO result_seats VALUES (?, ?, ?, ?, ?)",
    [PUT_HIGH_SCORE] = "INSERT INTO high_scores VALUES (?, ?, ?, ?, ?, ?, ?)",
    [TRIM_HIGH_SCORES] = "DELETE FROM high_scores WHERE rowid IN (SELECT rowid FROM high_scores "
                         "WHERE table_name = ? ORDER BY score DESC, rowid LIMIT -1 OFFSET ?)",
    [GET_HIGH_SCORES] = "SELECT score, name, achieved_at FROM high_scores WHERE table_name = ? "
                        "ORDER BY score DESC, rowid",
    [GET_ROOMS] = "SELECT id, checkpoint, world, compiled FROM rooms "
                  "LEFT JOIN tables ON hash = table_hash ORDER BY saved_at DESC",
};

struct Records {
    sqlite3 *database;
    sqlite3_stmt *statements[STATEMENT_COUNT];
    Path path;
    bool is_damaged;
    bool is_read_only; /* the disk was full at the start, and may still be */
};

/* A value to bind to a statement's parameter. A zeroed Value is SQL's NULL. */
typedef struct Value {
    int type;
    int64_t number;
    Bytes bytes;
} Value;

static Value number(int64_t value)
{
    return (Value){SQLITE_INTEGER, .number = value};
}

static Value text(const char *value)
{
    return value != NULL ? (Value){SQLITE_TEXT, .bytes = {(const uint8_t *)value, strlen(value)}}
                         : (Value){0};
}

static Value blob(Bytes value)
{
    return (Value){SQLITE_BLOB, .bytes = value};
}

/* Runs a statement that gives no rows, with a value for each of its parameters. */
static bool run(Records *records, Statement which, const Value *values, Error *error)
{
    sqlite3_stmt *statement = records->statements[which];
    for (int i = 0; i < sqlite3_bind_parameter_count(statement); i++) {
        const Bytes *bytes = &values[i].bytes;
        if (values[i].type == SQLITE_INTEGER) {
            sqlite3_bind_int64(statement, i + 1, values[i].number);
        } else if (values[i].type == SQLITE_TEXT) {
            sqlite3_bind_text(statement, i + 1, (const char *)bytes->data, (int)bytes->size,
                              SQLITE_STATIC);
        } else if (values[i].type == SQLITE_BLOB) {
            sqlite3_bind_blob(statement, i + 1, bytes->data, (int)bytes->size, SQLITE_STATIC);
        }
    }
    bool is_done =
        sqlite3_step(statement) == SQLITE_DONE || database_fail(records->database, error);
    records->is_damaged |= database_is_damaged(records->database);
    sqlite3_reset(statement);
    sqlite3_clear_bindings(statement);
    return is_done;
}

/* Takes the connection over, in place of the last. */
static bool use_database(Records *records, sqlite3 *database, Error *error)
{
    for (int i = 0; i < STATEMENT_COUNT; i++) {
        sqlite3_finalize(records->statements[i]);
        records->statements[i] = NULL;
    }
    sqlite3_close(records->database);
    records->database = database;
    bool is_ready = database != NULL;
    for (int i = 0; is_ready && i < STATEMENT_COUNT; i++) {
        is_ready = sqlite3_prepare_v2(database, statement_texts[i], -1, &records->statements[i],
                                      NULL) == SQLITE_OK ||
                   database_fail(database, error);
    }
    return is_ready;
}

Records *records_open(const char *path, Error *error)
{
    Records *records = must_allocate(1, sizeof *records);
    text_copy(records->path.text, sizeof records->path.text, path);
    sqlite3 *database =
        database_check(path, error) ? database_open(path, &records->is_read_only, error) : NULL;
    if (!use_database(records,
                      records->is_read_only ? database_open_to_read(path, error) : database,
                      error)) {
        records_close(records);
        return NULL;
    }
    return records;
}

bool records_are_writable(Records *records, Error *error)
{
    if (records->is_read_only) {
        sqlite3 *database = database_open(records->path.text, &(bool){0}, error);
        records->is_read_only = database == NULL || !use_database(records, database, error);
    }
    return !records->is_read_only;
}

void records_close(Records *records)
{
    if (records == NULL) {
        return;
    }
    for (int i = 0; i < STATEMENT_COUNT; i++) {
        sqlite3_finalize(records->statements[i]);
    }
    if (records->is_damaged) {
        sqlite3_db_config(records->database, SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, 1, NULL);
    }
    sqlite3_close(records->database);
    free(records);
}

static bool run_text(Records *records, const char *sql, Error *error)
{
    bool is_done = database_run(records->database, sql, error);
    records->is_damaged |= database_is_damaged(records->database);
    return is_done;
}

bool records_begin(Records *records, Error *error)
{
    if (records->is_damaged) {
        return fail(error, "%s is damaged, and is no longer written to",
                    sqlite3_db_filename(records->database, "main"));
    }
    return records_are_writable(records, error) && run_text(records, "BEGIN IMMEDIATE", error);
}

bool records_commit(Records *records, Error *error)
{
    int has_moved = 0;
    sqlite3_file_control(records->database, "main", SQLITE_FCNTL_HAS_MOVED, &has_moved);
    if (has_moved) {
        return fail(error, "%s has been moved, replaced or deleted",
                    sqlite3_db_filename(records->database, "main"));
    }
    return run_text(records, "COMMIT", error);
}

void records_abandon(Records *records)
{
    if (!sqlite3_get_autocommit(records->database)) {
        run_text(records, "ROLLBACK", &(Error){0});
    }
}

bool records_put_room(Records *records, const SavedRoom *room, Error *error)
{
    uint8_t buffer[Checkpoint_size];
    ByteWriter checkpoint = BYTE_WRITER(buffer);
    protobuf_encode(Checkpoint_fields, &room->checkpoint, &checkpoint);
    Value hash = number((int64_t)room->table->hash);
    const Value row[] = {number((int64_t)room->checkpoint.room_id), number(clock_date_s()), hash,
                         blob(written_bytes(&checkpoint)),
                         blob((Bytes){room->world, room->world_size})};
    return run(records, PUT_TABLE, (Value[]){hash, blob(room->table->compiled)}, error) &&
           run(records, PUT_ROOM, row, error);
}

bool records_forget_room(Records *records, uint64_t room_id, Error *error)
{
    return run(records, FORGET_ROOM, (Value[]){number((int64_t)room_id)}, error);
}

static bool put_seat(Records *records, const Checkpoint *checkpoint, Value match, uint32_t index,
                     Error *error)
{
    const StoredSeat *seat = &checkpoint->seats[index];
    NetPublicKey key;
    memcpy(key.bytes, seat->key.bytes, NET_KEY_SIZE);
    NetFingerprint fingerprint = net_key_fingerprint(&key);
    Value name = text(seat_belongs_to_player(seat) ? seat->name : NULL);
    Value player = text(seat_belongs_to_player(seat) ? fingerprint.text : NULL);
    Value table = text(checkpoint->table);
    Value score = number(seat->score);
    if (!run(records, PUT_RESULT_SEAT, (Value[]){match, number(index), name, player, score},
             error)) {
        return false;
    }
    const Value high_score[] = {table, score,        name, player, number(clock_date_s()),
                                match, number(index)};
    return !seat_sets_high_score(seat) ||
           (run(records, PUT_HIGH_SCORE, high_score, error) &&
            run(records, TRIM_HIGH_SCORES, (Value[]){table, number(KEPT_HIGH_SCORES)}, error));
}

bool records_put_result(Records *records, const SavedRoom *room, const char *replay, Error *error)
{
    const Checkpoint *c = &room->checkpoint;
    MatchId id = match_id_of(c->room_id, c->match_number);
    const Value row[] = {text(id.text),
                         number(clock_date_s()),
                         text(c->mode),
                         text(c->table),
                         number(room->match_ticks),
                         c->winner != NO_SEAT ? number(c->winner) : (Value){0},
                         text(replay)};
    bool is_done = run(records, PUT_RESULT, row, error);
    bool is_new = sqlite3_changes(records->database) > 0;
    for (uint32_t seat = 0; is_done && is_new && seat < c->seats_count; seat++) {
        is_done = c->seats[seat].occupant == OCCUPANT_NOBODY ||
                  put_seat(records, c, text(id.text), seat, error);
    }
    return is_done;
}

uint32_t records_high_scores(Records *records, const char *table_name, HighScore *scores,
                             uint32_t most)
{
    sqlite3_stmt *statement = records->statements[GET_HIGH_SCORES];
    sqlite3_bind_text(statement, 1, table_name, -1, SQLITE_TRANSIENT);
    uint32_t count = 0;
    while (count < most && sqlite3_step(statement) == SQLITE_ROW) {
        HighScore *entry = &scores[count++];
        const char *name = (const char *)sqlite3_column_text(statement, 1);
        entry->score = (uint32_t)clamp_int(sqlite3_column_int64(statement, 0), 0, UINT32_MAX);
        text_clean(entry->name, sizeof entry->name, name != NULL ? name : "", MAX_NAME_CHARACTERS);
        entry->achieved_at = sqlite3_column_int64(statement, 2);
    }
    sqlite3_reset(statement);
    return count;
}

static Bytes column_bytes(sqlite3_stmt *statement, int column)
{
    const uint8_t *data = sqlite3_column_blob(statement, column);
    return (Bytes){data, (size_t)sqlite3_column_bytes(statement, column)};
}

bool records_each_room(Records *records, void (*visit)(void *context, const StoredRoom *room),
                       void *context, Error *error)
{
    sqlite3_stmt *statement = records->statements[GET_ROOMS];
    int status = SQLITE_OK;
    while ((status = sqlite3_step(statement)) == SQLITE_ROW) {
        visit(context, &(StoredRoom){(uint64_t)sqlite3_column_int64(statement, 0),
                                     column_bytes(statement, 1), column_bytes(statement, 2),
                                     column_bytes(statement, 3)});
    }
    bool is_done = status == SQLITE_DONE || database_fail(records->database, error);
    sqlite3_reset(statement);
    /* This only tidies up, so a full disk may put it off until the next start. */
    run_text(records, "DELETE FROM tables WHERE hash NOT IN (SELECT table_hash FROM rooms)",
             &(Error){0});
    return is_done;
}
