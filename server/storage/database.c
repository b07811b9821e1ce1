#include "server/storage/database.h"

#include "base/files.h"

#include <ctype.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { APPLICATION_ID = 0x4352444D, BUSY_TIMEOUT_MS = 1000, MAX_BYTES_CHECKED = 16 << 20 };

/* What is deleted is overwritten, and sorting makes no file: the image has no folder for one. */
#define PRIVATE_PRAGMAS "PRAGMA secure_delete = ON; PRAGMA temp_store = MEMORY;"

/* Migration i takes the file from format i to format i + 1. A migration is never changed once it
 * has been released. */
static const char *const migrations[DATABASE_FORMAT] = {
    "CREATE TABLE tables (hash INTEGER PRIMARY KEY, compiled BLOB NOT NULL);"
    "CREATE TABLE rooms (id INTEGER PRIMARY KEY, saved_at INTEGER NOT NULL,"
    "  table_hash INTEGER NOT NULL, checkpoint BLOB NOT NULL, world BLOB NOT NULL);"
    "CREATE TABLE results (match_id TEXT PRIMARY KEY, finished_at INTEGER NOT NULL,"
    "  mode TEXT NOT NULL, table_name TEXT NOT NULL, ticks INTEGER NOT NULL, winner INTEGER,"
    "  replay TEXT);"
    "CREATE TABLE result_seats (match_id TEXT NOT NULL, seat INTEGER NOT NULL, name TEXT,"
    "  player TEXT, score INTEGER NOT NULL, PRIMARY KEY (match_id, seat)) WITHOUT ROWID;"
    "CREATE TABLE high_scores (table_name TEXT NOT NULL, score INTEGER NOT NULL,"
    "  name TEXT NOT NULL, player TEXT NOT NULL, achieved_at INTEGER NOT NULL,"
    "  match_id TEXT NOT NULL, seat INTEGER NOT NULL, UNIQUE (match_id, seat));"
    "CREATE INDEX high_scores_by_table ON high_scores (table_name, score DESC);",

    "CREATE TABLE bans (target TEXT PRIMARY KEY, name TEXT NOT NULL, reason TEXT NOT NULL,"
    "  banned_at INTEGER NOT NULL, expires_at INTEGER);",

    "ALTER TABLE rooms ADD COLUMN lobby BLOB;"
    "ALTER TABLE results ADD COLUMN outcome TEXT NOT NULL DEFAULT 'played';"
    "ALTER TABLE result_seats ADD COLUMN has_left INTEGER NOT NULL DEFAULT 0;"
    "ALTER TABLE result_seats ADD COLUMN bot_share REAL;"
    "ALTER TABLE result_seats ADD COLUMN is_rated INTEGER NOT NULL DEFAULT 0;"
    "CREATE INDEX results_by_mode ON results (mode);"
    "CREATE TABLE ratings (mode TEXT NOT NULL, player TEXT NOT NULL, name TEXT NOT NULL,"
    "  rating REAL NOT NULL, deviation REAL NOT NULL, volatility REAL NOT NULL,"
    "  matches INTEGER NOT NULL, played_at INTEGER NOT NULL, PRIMARY KEY (mode, player))"
    "  WITHOUT ROWID;"
    "CREATE INDEX ratings_by_mode ON ratings (mode, rating DESC);"
    "CREATE TABLE history (player TEXT NOT NULL, number INTEGER NOT NULL, match_id TEXT NOT NULL,"
    "  seat INTEGER NOT NULL, rating_change REAL, PRIMARY KEY (player, number)) WITHOUT ROWID;"
    "CREATE TABLE rivals (player TEXT NOT NULL, rival TEXT NOT NULL, name TEXT NOT NULL,"
    "  wins INTEGER NOT NULL, losses INTEGER NOT NULL, draws INTEGER NOT NULL,"
    "  played_at INTEGER NOT NULL, PRIMARY KEY (player, rival)) WITHOUT ROWID;",

    "ALTER TABLE results ADD COLUMN room TEXT;"
    "ALTER TABLE results ADD COLUMN is_public INTEGER NOT NULL DEFAULT 0;"
    "CREATE INDEX results_by_room ON results (room) WHERE room IS NOT NULL;"
    "CREATE INDEX public_results ON results (is_public) WHERE is_public = 1;"
    "ALTER TABLE bans ADD COLUMN author TEXT;"
    "CREATE TABLE mutes (target TEXT PRIMARY KEY, name TEXT NOT NULL, reason TEXT NOT NULL,"
    "  muted_at INTEGER NOT NULL, expires_at INTEGER, author TEXT);"
    "CREATE TABLE allowed (target TEXT PRIMARY KEY, name TEXT NOT NULL, reason TEXT NOT NULL,"
    "  allowed_at INTEGER NOT NULL, expires_at INTEGER, author TEXT);"
    "CREATE TABLE visits (at INTEGER NOT NULL, player TEXT NOT NULL, name TEXT NOT NULL,"
    "  likeness INTEGER NOT NULL, room TEXT, address TEXT, event TEXT NOT NULL);"
    "CREATE INDEX visits_by_time ON visits (at);"
    "CREATE TABLE chat (at INTEGER NOT NULL, player TEXT NOT NULL, name TEXT NOT NULL,"
    "  likeness INTEGER NOT NULL, room TEXT NOT NULL, text TEXT NOT NULL);"
    "CREATE INDEX chat_by_time ON chat (at);"
    "CREATE TABLE reservations (code TEXT PRIMARY KEY, mode TEXT NOT NULL,"
    "  table_name TEXT NOT NULL, score_limit INTEGER NOT NULL, players TEXT NOT NULL,"
    "  expires_at INTEGER);"
    "CREATE TABLE cursors (name TEXT PRIMARY KEY, match_id TEXT NOT NULL);",
};

bool database_is_damaged(sqlite3 *database)
{
    return sqlite3_errcode(database) == SQLITE_CORRUPT ||
           sqlite3_errcode(database) == SQLITE_NOTADB;
}

bool database_fail(sqlite3 *database, Error *error)
{
    int cause = sqlite3_errcode(database) == SQLITE_IOERR ? sqlite3_system_errno(database) : 0;
    return fail(error, "%s: %s%s%s", sqlite3_db_filename(database, "main"),
                sqlite3_errmsg(database), cause != 0 ? ": " : "",
                cause != 0 ? strerror(cause) : "");
}

bool database_run(sqlite3 *database, const char *sql, Error *error)
{
    return sqlite3_exec(database, sql, NULL, NULL, NULL) == SQLITE_OK ||
           database_fail(database, error);
}

static bool query_number(sqlite3 *database, const char *sql, int64_t *answer)
{
    sqlite3_stmt *statement = NULL;
    bool has_row = sqlite3_prepare_v2(database, sql, -1, &statement, NULL) == SQLITE_OK &&
                   sqlite3_step(statement) == SQLITE_ROW;
    *answer = has_row ? sqlite3_column_int64(statement, 0) : 0;
    sqlite3_finalize(statement);
    return has_row;
}

static bool fail_as_damaged(const char *path, Error *error)
{
    return fail(error,
                "%s is damaged, and has not been touched. Move it away together with its -wal and "
                "-shm files, then put a backup in its place or start afresh",
                path);
}

/* The size of the file named by the path and the suffix, or -1 if there is none. */
static int64_t size_of(const char *path, const char *suffix)
{
    Path name;
    struct stat status;
    text_format(name.text, sizeof name.text, "%s%s", path, suffix);
    return stat(name.text, &status) == 0 ? status.st_size : -1;
}

/* A small file is checked whole. Of a larger one, all is checked but the results, what is
 * derived from them and the record of visits and chat, which are large and which nothing in play
 * depends on. */
static bool count_faults(sqlite3 *database, const char *path, int64_t *faults)
{
    static const char whole[] =
        "SELECT count(*) FROM pragma_integrity_check WHERE integrity_check != 'ok'";
    static const char all_but_results[] =
        "SELECT count(*) FROM sqlite_master, pragma_integrity_check(name) WHERE type = 'table'"
        "  AND name NOT IN ('results', 'result_seats', 'ratings', 'history', 'rivals',"
        "    'visits', 'chat')"
        "  AND integrity_check != 'ok'";
    int64_t size = size_of(path, "");
    int64_t page_size = 0;
    bool is_read =
        query_number(database, "PRAGMA page_size", &page_size) &&
        query_number(database, size <= MAX_BYTES_CHECKED ? whole : all_but_results, faults);
    /* SQLite would read zeros for what is missing of the last page. */
    *faults += is_read && size % page_size != 0;
    return is_read;
}

static bool check_contents(sqlite3 *database, const char *path, Error *error)
{
    int64_t format = 0;
    int64_t application = 0;
    int64_t objects = 0;
    int64_t faults = 0;
    if (query_number(database, "PRAGMA user_version", &format) && format > DATABASE_FORMAT) {
        return fail(error,
                    "%s is from a newer release: it has format %lld, and Carom %s knows up to %d. "
                    "It has not been touched",
                    path, (long long)format, CAROM_VERSION, DATABASE_FORMAT);
    }
    bool is_read = query_number(database, "PRAGMA application_id", &application) &&
                   query_number(database, "SELECT count(*) FROM sqlite_master", &objects) &&
                   count_faults(database, path, &faults);
    if (is_read ? faults > 0 : database_is_damaged(database)) {
        return fail_as_damaged(path, error);
    }
    if (!is_read) {
        return fail(error, "cannot read %s: %s", path, sqlite3_errmsg(database));
    }
    return (application == APPLICATION_ID && format > 0) || (objects == 0 && format == 0) ||
           fail(error, "%s is not a Carom database, and has not been touched", path);
}

/* Even a read-only connection makes files beside a database, unless it is opened as immutable. But
 * that ignores the write-ahead log, so it is done only when the log is empty. */
static sqlite3 *open_file_to_read(const char *path, Error *error)
{
    char uri[3 * PATH_SIZE + 32];
    text_copy(uri, sizeof uri, "file:");
    for (const unsigned char *c = (const unsigned char *)path; *c != '\0'; c++) {
        text_append(uri, sizeof uri, isalnum(*c) ? "%c" : "%%%02X", *c);
    }
    text_append(uri, sizeof uri, "?immutable=%d", size_of(path, "-wal") <= 0);
    sqlite3 *database = NULL;
    if (sqlite3_open_v2(uri, &database, SQLITE_OPEN_READONLY | SQLITE_OPEN_URI, NULL) !=
        SQLITE_OK) {
        fail_on(error, "read", path);
        sqlite3_close(database);
        return NULL;
    }
    sqlite3_busy_timeout(database, BUSY_TIMEOUT_MS);
    return database;
}

bool database_check(const char *path, Error *error)
{
    /* SQLite would take a file of one byte, or a log without its database, for a new database, and
     * throw away what is left of the old one. */
    int64_t size = size_of(path, "");
    if (size == 1 || (size <= 0 && size_of(path, "-wal") > 0)) {
        return fail_as_damaged(path, error);
    }
    if (size < 0) {
        return true;
    }
    sqlite3 *database = open_file_to_read(path, error);
    bool is_usable = database != NULL && check_contents(database, path, error);
    sqlite3_close(database);
    return is_usable && (access(path, W_OK) == 0 || fail_on(error, "write", path));
}

/* Migrates in one transaction that holds the write lock from its start, since two games may open
 * one profile at once. */
static bool migrate(sqlite3 *database, Error *error)
{
    int64_t format = 0;
    bool is_done =
        database_run(database, "BEGIN IMMEDIATE", error) &&
        (query_number(database, "PRAGMA user_version", &format) || database_fail(database, error));
    for (; is_done && format < DATABASE_FORMAT; format++) {
        char stamp[96];
        text_format(stamp, sizeof stamp, "PRAGMA application_id = %d; PRAGMA user_version = %d",
                    APPLICATION_ID, (int)format + 1);
        is_done = database_run(database, migrations[format], error) &&
                  database_run(database, stamp, error);
    }
    return is_done && database_run(database, "COMMIT", error);
}

sqlite3 *database_open(const char *path, bool *is_disk_full, Error *error)
{
    sqlite3 *database = NULL;
    bool is_open = sqlite3_open(path, &database) == SQLITE_OK || fail_on(error, "write", path);
    sqlite3_busy_timeout(database, BUSY_TIMEOUT_MS);
    if (is_open &&
        database_run(database,
                     PRIVATE_PRAGMAS "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL",
                     error) &&
        migrate(database, error)) {
        return database;
    }
    *is_disk_full =
        sqlite3_errcode(database) == SQLITE_FULL || sqlite3_errcode(database) == SQLITE_IOERR;
    sqlite3_close(database);
    return NULL;
}

sqlite3 *database_open_to_read(const char *path, Error *error)
{
    int64_t format = 0;
    sqlite3 *database = size_of(path, "") > 0 ? open_file_to_read(path, error) : NULL;
    if (size_of(path, "") > 0 &&
        (database == NULL || !query_number(database, "PRAGMA user_version", &format) ||
         format > 0)) {
        return database;
    }
    sqlite3_close(database);
    if (sqlite3_open(":memory:", &database) != SQLITE_OK || !migrate(database, error)) {
        sqlite3_close(database);
        return NULL;
    }
    return database;
}

sqlite3 *database_connect(const char *path, Error *error)
{
    sqlite3 *database = NULL;
    if (sqlite3_open_v2(path, &database, SQLITE_OPEN_READWRITE, NULL) != SQLITE_OK) {
        fail_on(error, "write", path);
        sqlite3_close(database);
        return NULL;
    }
    sqlite3_busy_timeout(database, BUSY_TIMEOUT_MS);
    /* The last can fail on a full disk, but is SQLite's own default. */
    database_run(database, PRIVATE_PRAGMAS "PRAGMA synchronous = FULL", &(Error){0});
    return database;
}

bool database_has_table(sqlite3 *database, const char *table)
{
    return sqlite3_table_column_metadata(database, "main", table, NULL, NULL, NULL, NULL, NULL,
                                         NULL) == SQLITE_OK;
}

bool database_empty_log(sqlite3 *database)
{
    sqlite3_busy_timeout(database, 0);
    int status = sqlite3_wal_checkpoint_v2(database, NULL, SQLITE_CHECKPOINT_TRUNCATE, NULL, NULL);
    sqlite3_busy_timeout(database, BUSY_TIMEOUT_MS);
    return status == SQLITE_OK;
}
