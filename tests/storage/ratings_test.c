/* Ratings, and the boards that are read from the stored results. */
#include "server/storage/boards.h"
#include "server/storage/glicko.h"
#include "server/storage/ratings.h"
#include "tests/storage/scratch.h"
#include "tests/storage/season.h"

static Records *records;
static Sql sql;
static Saved saved;
static Board board;
static Error error;

static void open_records(void)
{
    open_scratch();
    records = records_open(in_scratch("carom.db").text, &error);
    cr_assert_not_null(records, "%s", error.text);
    sql = (Sql){database_connect(in_scratch("carom.db").text, &error)};
}

static void close_records(void)
{
    sql_clear(&sql);
    sqlite3_close(sql.database);
    records_close(records);
    close_scratch();
}

TestSuite(ratings, .init = open_records, .fini = close_records);

static void store_with_replay(MatchResult match, const char *replay)
{
    static uint64_t number;
    cr_assert(records_begin(records, &error) &&
                  season_store(records, ++number, &match, replay, &saved, &error) &&
                  records_commit(records, &error),
              "%s", error.text);
}

static void store(MatchResult match)
{
    store_with_replay(match, NULL);
}

static const BoardRow *read_board(BoardKind kind, const char *subject, uint32_t asker)
{
    NetFingerprint key = season_fingerprint(asker);
    cr_assert(board_read(&sql, &(BoardQuery){kind, subject, key.text, 10, scratch}, &board, &error),
              "%s", error.text);
    return board.rows;
}

/* The paper rounds as it goes, and so prints 1464.06; its formulas give 1464.0507. */
Test(ratings, glickmans_worked_example)
{
    const GlickoGame games[] = {{{1400, 30}, 1}, {{1550, 100}, 0}, {{1700, 300}, 0}};
    Rating after = glicko_update((Rating){1500, 200, 0.06}, games, COUNT_OF(games));
    assert_near(after.rating, 1464.06, 0.01);
    assert_near(after.deviation, 151.52, 0.005);
    assert_near(after.volatility, 0.05999, 0.00001);
}

Test(ratings, a_rest_makes_a_rating_less_sure_but_never_less_than_a_newcomers)
{
    assert_near(glicko_rest((Rating){1700, 50, 0.06}, 1).deviation, 51.075, 0.001);
    Rating forgotten = glicko_rest((Rating){1700, 50, 0.06}, 1e6);
    cr_assert(forgotten.rating == 1700 && forgotten.deviation == glicko_unrated.deviation);
}

Test(ratings, a_first_win_is_told_and_counts_only_in_its_mode)
{
    store(season_pong(1, 2));
    cr_assert(saved.ratings_count == 2 && saved.ratings[0].before == 1500);
    assert_near(saved.ratings[0].after, 1662.31, 0.01);
    assert_near(saved.ratings[1].after, 1337.69, 0.01);
    read_board(BOARD_RATINGS, "duel", 1);
    cr_assert_eq(board.rows_count, 0);
}

Test(ratings, a_leaver_loses_though_ahead_and_a_stand_ins_win_counts_for_nobody)
{
    MatchResult forfeit = season_pong(1, 2);
    forfeit.outcome = OUTCOME_FORFEIT;
    forfeit.winner = 1;
    forfeit.seats[0].has_left = true;
    store(forfeit);
    cr_assert(saved.ratings[0].after < 1500 && saved.ratings[1].after > 1500);

    MatchResult stand_in = season_pong(3, 4);
    stand_in.seats[0].bot_ticks = stand_in.seats[0].ticks * 3 / 4;
    store(stand_in);
    cr_assert_eq(saved.ratings_count, 0);
}

Test(ratings, a_rebuild_gives_the_stored_ratings_and_mends_one_that_was_changed)
{
    uint32_t random = 1;
    cr_assert(records_begin(records, &error));
    for (uint64_t number = 0; number < 3000; number++) {
        MatchResult match = season_random_match(&random, 40);
        cr_assert(season_store(records, number, &match, NULL, &saved, &error), "%s", error.text);
    }
    cr_assert(records_commit(records, &error));
    RatingsReport report;
    cr_assert(ratings_rebuild(&sql, false, &report, &error), "%s", error.text);
    cr_assert(report.matches > 2000 && report.ratings == 160 && report.different == 0);

    ask("UPDATE ratings SET rating = rating + 0.001 WHERE name = 'Player 7' AND mode = 'duel'");
    for (uint64_t pass = 0; pass < 3; pass++) {
        cr_assert(ratings_rebuild(&sql, pass == 1, &report, &error), "%s", error.text);
        cr_assert_eq(report.different, pass < 2);
    }
}

Test(ratings, a_leaderboard_is_best_first_and_ends_with_an_asker_who_is_below_it)
{
    for (uint32_t person = 1; person <= 12; person++) {
        store(season_pong(person, 0));
    }
    const BoardRow *rows = read_board(BOARD_RATINGS, "pong", 0);
    cr_assert_eq(board.rows_count, 11);
    cr_assert_str_eq(rows[0].name, "Player 1");
    cr_assert(rows[0].rating > rows[1].rating && rows[9].place == 10 && !rows[9].is_own);
    cr_assert(rows[10].is_own && rows[10].place == 13 && rows[10].matches == 12);
}

Test(ratings, a_player_has_a_history_and_a_record_against_each_rival)
{
    put_file(in_scratch("kept.carom").text, (Bytes){(const uint8_t *)"x", 1});
    store_with_replay(season_pong(1, 2), "pruned.carom");
    store(season_pong(1, 3));
    store_with_replay(season_pong(2, 1), "kept.carom");

    const BoardRow *rows = read_board(BOARD_HISTORY, "", 1);
    cr_assert(board.rows_count == 3 && rows[0].losses == 1 && rows[0].rating < 0);
    cr_assert(rows[2].wins == 1 && rows[2].score == 7 && rows[2].rival_score == 3);
    cr_assert_str_eq(rows[0].name, "Player 2");
    cr_assert_str_eq(rows[0].replay, "kept.carom");
    cr_assert_str_empty(rows[2].replay);

    rows = read_board(BOARD_RIVALS, "", 1);
    cr_assert(board.rows_count == 2 && rows[0].wins == 1 && rows[0].losses == 1);
    cr_assert(strcmp(rows[1].name, "Player 3") == 0 && rows[1].wins == 1 && rows[1].losses == 0);
}

Test(ratings, the_replays_of_a_tables_best_ten_outlast_pruning)
{
    ReplayFolderConfig config = {in_scratch("replays"), .quota_bytes = 1};
    cr_assert(folder_create(config.folder.text, &error));
    Path paths[12];
    for (uint32_t i = 0; i < COUNT_OF(paths); i++) {
        char name[64];
        text_format(name, sizeof name, "20260101-0000%02u-pinball-%u.carom", i, i);
        cr_assert(path_join(&paths[i], config.folder.text, name, &error));
        put_file(paths[i].text, (Bytes){(const uint8_t *)"replay", 6});
        MatchResult match = {.mode = "pinball", .table = "orchard", .seats_count = 1};
        match.seats[0] = season_seat(i, i == 3 || i == 8 ? 10 : 1000 + i);
        match.seats[0].sets_high_score = true;
        store_with_replay(match, name);
    }
    ReplayFolder *folder = replay_folder_open(&config, 0, &error);
    records_spare_best_replays(records, folder);
    cr_assert(replay_folder_prune(folder, 0, &error), "%s", error.text);
    replay_folder_close(folder);
    for (uint32_t i = 0; i < COUNT_OF(paths); i++) {
        cr_assert_eq(file_exists(paths[i].text), i != 3 && i != 8, "%s", paths[i].text);
    }
}
