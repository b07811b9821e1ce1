/* The time to read each board from a database of a million results, beside one of a thousand. */
#include "base/clock.h"
#include "base/log.h"
#include "base/memory.h"
#include "server/storage/boards.h"
#include "server/storage/ratings.h"
#include "tests/bench/bench_options.h"
#include "tests/storage/season.h"

#include <jansson.h>
#include <stdio.h>
#include <unistd.h>

enum { FEW_RESULTS = 1000, RESULTS_PER_PERSON = 10, RESULTS_PER_COMMIT = 50000, ASKERS = 50 };

static const struct {
    const char *name;
    BoardKind kind;
    const char *subject;
} boards[] = {
    {"leaderboard", BOARD_RATINGS, "pong"},
    {"high scores", BOARD_HIGH_SCORES, "starlight"},
    {"history", BOARD_HISTORY, ""},
    {"rivals", BOARD_RIVALS, ""},
};

static bool add_results(Records *records, uint32_t first, uint32_t end, uint32_t people,
                        Error *error)
{
    uint32_t random = 1 + first;
    bool is_done = true;
    for (uint32_t number = first; is_done && number < end;) {
        is_done = records_begin(records, error);
        for (uint32_t i = 0; is_done && i < RESULTS_PER_COMMIT && number < end; i++) {
            MatchResult match = season_random_match(&random, people);
            is_done = season_store(records, number++, &match, NULL, &(Saved){0}, error);
        }
        is_done = is_done && records_commit(records, error);
    }
    return is_done;
}

/* For people from the busiest to the least, each on a connection that has read nothing yet. */
static bool time_boards(const char *path, uint32_t people, double *worst_ms, Error *error)
{
    static Board board;
    bool is_done = true;
    for (uint32_t turn = 0; is_done && turn < ASKERS * COUNT_OF(boards); turn++) {
        size_t i = turn / ASKERS;
        NetFingerprint asker = season_fingerprint(turn % ASKERS * people / ASKERS);
        const BoardQuery query = {boards[i].kind, boards[i].subject, asker.text, BOARD_ROWS};
        int64_t started_us = clock_now_us();
        Sql sql = {database_connect(path, error)};
        is_done = sql.database != NULL && board_read(&sql, &query, &board, error);
        double ms = (double)(clock_now_us() - started_us) / MS_US;
        worst_ms[i] = ms > worst_ms[i] ? ms : worst_ms[i];
        sql_clear(&sql);
        sqlite3_close(sql.database);
    }
    return is_done;
}

static bool check_ratings(const char *path, Error *error)
{
    RatingsReport report;
    Sql sql = {database_connect(path, error)};
    bool is_done = sql.database != NULL && ratings_rebuild(&sql, false, &report, error);
    sql_clear(&sql);
    sqlite3_close(sql.database);
    return is_done && (report.different == 0 || fail(error, "a rebuild gives other ratings"));
}

static void print_row(const char *board, uint32_t results, double few_ms, double many_ms,
                      bool as_json)
{
    if (as_json) {
        json_t *json = must_have(json_pack("{ss si sf sf}", "board", board, "results", (int)results,
                                           "worst_ms", many_ms, "worst_ms_of_few", few_ms));
        json_dumpf(json, stdout, JSON_REAL_PRECISION(4));
        putchar('\n');
        json_decref(json);
    } else {
        printf("| %-11s | %.2f | %.2f | %.1f |\n", board, few_ms, many_ms, many_ms / few_ms);
    }
}

static bool measure(const char *path, uint32_t results, bool as_json, Error *error)
{
    uint32_t people = results / RESULTS_PER_PERSON;
    double few_ms[COUNT_OF(boards)] = {0};
    double many_ms[COUNT_OF(boards)] = {0};
    Records *records = records_open(path, error);
    bool is_done = records != NULL && add_results(records, 0, FEW_RESULTS, people, error) &&
                   time_boards(path, people, few_ms, error) &&
                   add_results(records, FEW_RESULTS, results, people, error) &&
                   time_boards(path, people, many_ms, error) && check_ratings(path, error);
    records_close(records);
    if (is_done && !as_json) {
        printf("| Board | Worst of %d results, ms | Of %u, ms | Ratio |\n|---|--:|--:|--:|\n",
               FEW_RESULTS, results);
    }
    for (size_t i = 0; is_done && i < COUNT_OF(boards); i++) {
        print_row(boards[i].name, results, few_ms[i], many_ms[i], as_json);
    }
    return is_done;
}

int main(int argc, char **argv)
{
    BenchOptions options =
        bench_options_read("boards", "10,000 results, and not a million", NULL, argc, argv);
    Error error;
    char path[] = "/tmp/carom-boards-XXXXXX";
    int file = mkstemp(path);
    bool is_done = file >= 0
                       ? measure(path, options.is_quick ? 10000 : 1000000, options.as_json, &error)
                       : fail_on(&error, "create", path);
    if (!is_done) {
        log_error("%s", error.text);
    }
    unlink(path);
    return is_done ? EXIT_OK : EXIT_FAILURE;
}
