#include "server/storage/ratings.h"

#include "base/scalar.h"
#include "game/mode.h"
#include "proto/carom/result.h"
#include "server/storage/glicko.h"

/* A day with no match counts as a rating period with no game. */
enum { REST_PERIOD_S = 24 * 3600 };

/* A person in a match. */
typedef struct Entrant {
    uint32_t seat;
    NetFingerprint key;
    ResultSeat result; /* its name, score, `has_left` and `is_rated` */
    double bot_share;
    Rating before, after;
    bool has_new_rating;
} Entrant;

typedef struct StoredMatch {
    const char *id;
    char mode[MODE_NAME_SIZE];
    int64_t finished_at;
    bool is_abandoned;
    Entrant entrants[MAX_SEATS];
    uint32_t count;
} StoredMatch;

static void read_entrant(void *context, sqlite3_stmt *row)
{
    StoredMatch *match = context;
    if (match->count == MAX_SEATS) {
        return;
    }
    Entrant *entrant = &match->entrants[match->count++];
    sql_column_text(row, 0, match->mode, sizeof match->mode);
    match->finished_at = sqlite3_column_int64(row, 1);
    match->is_abandoned = sqlite3_column_int(row, 2);
    entrant->seat = sql_column_count(row, 3);
    sql_column_text(row, 4, entrant->key.text, sizeof entrant->key.text);
    sql_column_text(row, 5, entrant->result.name, sizeof entrant->result.name);
    entrant->result.score = sql_column_count(row, 6);
    entrant->result.has_left = sqlite3_column_int(row, 7);
    entrant->result.is_rated = sqlite3_column_int(row, 8);
    entrant->bot_share = sqlite3_column_double(row, 9);
    entrant->before = glicko_unrated;
    if (sqlite3_column_type(row, 10) != SQLITE_NULL) {
        Rating stored = {sqlite3_column_double(row, 10), sqlite3_column_double(row, 11),
                         sqlite3_column_double(row, 12)};
        int64_t rest_s = max_int(match->finished_at - sqlite3_column_int64(row, 13), 0);
        entrant->before = glicko_rest(stored, (double)rest_s / REST_PERIOD_S);
    }
}

static bool read_match(Sql *sql, StoredMatch *match, Error *error)
{
    static const char text[] =
        "SELECT mode, finished_at, outcome = 'abandoned', seat, player, result_seats.name, score,"
        "  has_left, is_rated, bot_share, rating, deviation, volatility, played_at"
        " FROM results JOIN result_seats USING (match_id) LEFT JOIN ratings USING (mode, player)"
        " WHERE match_id = ? AND player IS NOT NULL ORDER BY seat";
    return sql_each_row(sql, text, SQL_VALUES(sql_text(match->id)), read_entrant, match, error);
}

/* How one person did against another: 1, 0.5 or 0. False if that is no game, because both left or
 * because a bot did most of the winning. */
static bool game_between(const Entrant *player, const Entrant *rival, double *score)
{
    bool has_won = result_seat_is_ahead(&player->result, &rival->result);
    bool has_lost = result_seat_is_ahead(&rival->result, &player->result);
    *score = has_won ? 1 : has_lost ? 0 : 0.5;
    return player != rival && !(player->result.has_left && rival->result.has_left) &&
           (has_lost || player->bot_share <= 0.5 || rival->result.has_left) &&
           (has_won || rival->bot_share <= 0.5 || player->result.has_left);
}

static bool rate(Sql *sql, const StoredMatch *match, Entrant *player, Error *error)
{
    static const char text[] =
        "INSERT INTO ratings VALUES (?, ?, ?, ?, ?, ?, 1, ?) ON CONFLICT (mode, player) DO UPDATE"
        " SET name = ?3, rating = ?4, deviation = ?5, volatility = ?6, matches = matches + 1,"
        "  played_at = ?7";
    GlickoGame games[MAX_SEATS];
    size_t count = 0;
    for (const Entrant *rival = match->entrants; rival < match->entrants + match->count; rival++) {
        games[count].rival = rival->before;
        count += player->result.is_rated && rival->result.is_rated &&
                 game_between(player, rival, &games[count].score);
    }
    if (count == 0) {
        return true;
    }
    Rating after = player->after = glicko_update(player->before, games, count);
    player->has_new_rating = true;
    return sql_run(sql, text,
                   SQL_VALUES(sql_text(match->mode), sql_text(player->key.text),
                              sql_text(player->result.name), sql_real(after.rating),
                              sql_real(after.deviation), sql_real(after.volatility),
                              sql_integer(match->finished_at)),
                   error);
}

static bool rate_match(Sql *sql, StoredMatch *match, Error *error)
{
    bool is_done = read_match(sql, match, error);
    for (uint32_t i = 0; is_done && i < match->count; i++) {
        is_done = rate(sql, match, &match->entrants[i], error);
    }
    return is_done;
}

static bool add_to_history(Sql *sql, const StoredMatch *match, const Entrant *player, Error *error)
{
    static const char text[] =
        "INSERT INTO history VALUES"
        " (?, (SELECT coalesce(max(number), 0) + 1 FROM history WHERE player = ?1), ?, ?, ?)";
    SqlValue change = player->has_new_rating
                          ? sql_real(player->after.rating - player->before.rating)
                          : (SqlValue){0};
    return sql_run(sql, text,
                   SQL_VALUES(sql_text(player->key.text), sql_text(match->id),
                              sql_integer(player->seat), change),
                   error);
}

static bool add_to_records(Sql *sql, const StoredMatch *match, const Entrant *player, Error *error)
{
    static const char text[] =
        "INSERT INTO rivals VALUES (?, ?, ?, ?, ?, ?, ?) ON CONFLICT (player, rival) DO UPDATE"
        " SET name = ?3, wins = wins + ?4, losses = losses + ?5, draws = draws + ?6,"
        "  played_at = ?7";
    bool is_done = true;
    for (uint32_t i = 0; is_done && !match->is_abandoned && i < match->count; i++) {
        const Entrant *rival = &match->entrants[i];
        double score = 0;
        is_done = !game_between(player, rival, &score) ||
                  sql_run(sql, text,
                          SQL_VALUES(sql_text(player->key.text), sql_text(rival->key.text),
                                     sql_text(rival->result.name), sql_integer(score == 1),
                                     sql_integer(score == 0), sql_integer(score == 0.5),
                                     sql_integer(match->finished_at)),
                          error);
    }
    return is_done;
}

bool ratings_add_result(Sql *sql, const char *match_id, Saved *saved, Error *error)
{
    StoredMatch match = {match_id};
    bool is_done = rate_match(sql, &match, error);
    /* A game against bots that was cut short is not worth remembering. */
    bool is_notable = !match.is_abandoned || match.count > 1;
    saved->ratings_count = 0;
    for (uint32_t i = 0; is_done && is_notable && i < match.count; i++) {
        const Entrant *player = &match.entrants[i];
        is_done = add_to_history(sql, &match, player, error) &&
                  add_to_records(sql, &match, player, error);
        if (player->has_new_rating) {
            saved->ratings[saved->ratings_count++] = (RatingChange){
                player->seat, (float)player->before.rating, (float)player->after.rating};
        }
    }
    return is_done;
}

typedef struct Rebuild {
    Sql *sql;
    RatingsReport *report;
    Error *error;
    bool has_failed;
} Rebuild;

static void rate_again(void *context, sqlite3_stmt *row)
{
    Rebuild *rebuild = context;
    StoredMatch match = {(const char *)sqlite3_column_text(row, 0)};
    rebuild->has_failed = rebuild->has_failed || !rate_match(rebuild->sql, &match, rebuild->error);
    rebuild->report->matches++;
}

static void read_counts(void *context, sqlite3_stmt *row)
{
    RatingsReport *report = context;
    report->ratings = (uint64_t)sqlite3_column_int64(row, 0);
    report->different = (uint64_t)sqlite3_column_int64(row, 1);
}

bool ratings_rebuild(Sql *sql, bool keeps, RatingsReport *report, Error *error)
{
    /* A temporary table hides the stored one of its name, so that a check takes no write lock. */
    static const char set_aside[] = "CREATE TEMP TABLE ratings (mode TEXT, player TEXT, name, "
                                    "rating, deviation, volatility, matches,"
                                    "  played_at, PRIMARY KEY (mode, player)) WITHOUT ROWID";
    static const char rated_matches[] =
        "SELECT match_id FROM results WHERE EXISTS"
        " (SELECT 1 FROM result_seats WHERE match_id = results.match_id AND is_rated)"
        " ORDER BY rowid";
    static const char counts[] =
        "SELECT (SELECT count(*) FROM temp.ratings), count(DISTINCT mode || player) FROM"
        " (SELECT * FROM (SELECT * FROM main.ratings EXCEPT SELECT * FROM temp.ratings) UNION ALL"
        "  SELECT * FROM (SELECT * FROM temp.ratings EXCEPT SELECT * FROM main.ratings))";
    static const char replace[] = "DELETE FROM main.ratings;"
                                  "INSERT INTO main.ratings SELECT * FROM temp.ratings;"
                                  "DROP TABLE temp.ratings; COMMIT";
    *report = (RatingsReport){0};
    Rebuild rebuild = {sql, report, error};
    bool is_done = database_run(sql->database, keeps ? "BEGIN IMMEDIATE" : "BEGIN", error) &&
                   database_run(sql->database, set_aside, error) &&
                   sql_each_row(sql, rated_matches, NULL, rate_again, &rebuild, error) &&
                   !rebuild.has_failed &&
                   sql_each_row(sql, counts, NULL, read_counts, report, error) &&
                   (!keeps || database_run(sql->database, replace, error));
    if (!sqlite3_get_autocommit(sql->database)) {
        database_run(sql->database, "ROLLBACK", &(Error){0});
    }
    return is_done;
}
