#include "replay/verify.h"
#include "tests/storage/fixture.h"

#include <fcntl.h>
#include <glob.h>
#include <sys/stat.h>
#include <unistd.h>

TestSuite(archive, .init = open_world, .fini = close_world);

static void finish_a_match(Player *player)
{
    run_until(player->frame.view.scoreboard.phase == PHASE_PLAY, 20);
    run_until(player->frame.view.scoreboard.phase == PHASE_RESULT, 1200);
}

static void hear_of_results(uint64_t count)
{
    await_writer(archive_stats(archive).results == count);
    archive_report(archive, sim->server);
    sim_run(sim, 1);
}

static Player *start_pong(void)
{
    sim->config.live.score_limit = 2;
    start_server();
    Player *player = sim_add(sim, &bad_link);
    text_copy(player->config.join.name, NAME_SIZE, "Bobby'); DROP --%s");
    sim_run(sim, 2);
    return player;
}

Test(archive, a_result_is_stored_once_with_its_replay_and_only_then_told)
{
    Player *player = start_pong();
    finish_a_match(player);
    cr_assert(player->results_saved == 0 && !status_of(player)->is_result_saved);
    hear_of_results(1);
    cr_assert(player->results_saved == 1 && status_of(player)->is_result_saved);

    char sql[256];
    text_format(
        sql, sizeof sql,
        "SELECT score FROM result_seats WHERE match_id = '%s' AND name = 'Bobby''); DROP --%%s'",
        player->saved_match.text);
    cr_assert_eq(ask(sql), player->frame.view.scoreboard.seats[0].score);
    cr_assert_eq(ask("SELECT count(*) FROM result_seats WHERE name IS NULL"), 1, "the bot");
    cr_assert_eq(
        ask("SELECT count(*) FROM results WHERE replay LIKE '%-pong-%.carom' AND mode = 'pong'"),
        1);

    stop_server();
    start_server();
    run_until(player->frame.view.scoreboard.phase == PHASE_COUNTDOWN, 20);
    finish_a_match(player);
    cr_assert_not(status_of(player)->is_result_saved);
    hear_of_results(1);
    cr_assert(ask("SELECT count(*) FROM results") == 2 &&
              ask("SELECT count(*) FROM high_scores") == 0);

    client_leave(player->client);
    sim_run(sim, 2);
    await_writer(ask("SELECT count(*) FROM rooms") == 0);
}

Test(archive, a_result_waits_for_a_database_that_is_locked_and_the_match_does_not)
{
    Player *player = start_pong();
    sqlite3 *other = NULL;
    sqlite3_open(in_scratch("carom.db").text, &other);
    sqlite3_busy_timeout(other, 10000);
    cr_assert_eq(sqlite3_exec(other, "BEGIN IMMEDIATE", NULL, NULL, NULL), SQLITE_OK);
    finish_a_match(player);
    await_writer(archive_stats(archive).errors > 0);
    archive_report(archive, sim->server);
    finish_a_match(player);
    cr_assert_eq(player->results_saved, 0);
    sqlite3_close(other);
    hear_of_results(2);
    cr_assert(player->results_saved == 2 && ask("SELECT count(*) FROM results") == 2);
}

Test(archive, a_last_checkpoint_that_cannot_be_written_is_reported)
{
    start_pong();
    ask("CREATE TRIGGER broken BEFORE INSERT ON rooms BEGIN SELECT raise(FAIL, 'no'); END");
    cr_assert_eq(stop_server_within(6 * SECOND_US), WRITER_FAILED);
}

Test(archive, a_last_checkpoint_is_tried_again)
{
    start_pong();
    ask("CREATE TRIGGER broken BEFORE INSERT ON rooms BEGIN SELECT raise(FAIL, 'no'); END");
    sim_stop_server(sim, false);
    await_writer(archive_stats(archive).errors > 0);
    ask("DROP TRIGGER broken");
    cr_assert_eq(archive_stop(archive, 60 * SECOND_US), WRITER_DONE);
    archive_free(archive);
    archive = NULL;
}

Test(archive, nothing_is_called_saved_while_the_database_is_gone)
{
    Player *player = start_pong();
    cr_assert_eq(rename(in_scratch("carom.db").text, in_scratch("away").text), 0);
    finish_a_match(player);
    await_writer(archive_stats(archive).errors > 1);
    cr_assert_eq(archive_stats(archive).results, 0);
    cr_assert_eq(rename(in_scratch("away").text, in_scratch("carom.db").text), 0);
    hear_of_results(1);
}

/* Opening a pipe that nobody reads waits, as a write to a hung disk does. */
Test(archive, a_disk_that_hangs_is_counted_while_it_does_and_the_match_goes_on)
{
    Path pipe = in_scratch("replays/.unfinished");
    Player *player = start_pong();
    cr_assert_eq(mkfifo(pipe.text, 0600), 0);
    finish_a_match(player);
    await_writer((archive_report(archive, sim->server), archive_stats(archive).delays == 1));
    int reader = open(pipe.text, O_RDONLY | O_NONBLOCK);
    hear_of_results(1);
    cr_assert_eq(player->results_saved, 1);
    stop_server();
    close(reader);
}

Test(archive, high_scores_outlast_the_server_and_leave_out_what_a_bot_helped_with)
{
    start_server();
    Player *pair[] = {add_at("orchard", &bad_link), add_at("orchard", &bad_link)};
    sim_run(sim, 5);
    uint32_t seat = status_of(pair[0])->seat;
    run_until(pair[0]->frame.view.scoreboard.turn != seat, 300);
    pair[1]->is_frozen = true;
    sim_run(sim, 3);
    pair[1]->is_frozen = false;
    finish_a_match(pair[0]);
    hear_of_results(1);
    uint32_t score = pair[0]->frame.view.scoreboard.seats[seat].score;
    cr_assert(score > 0 && pair[0]->frame.view.scoreboard.seats[1 - seat].score > 0);
    cr_assert_eq(ask("SELECT sum(score) FROM high_scores WHERE table_name = 'orchard'"), score);

    for (int round = 0; round < 2; round++) {
        Player *newcomers[] = {add_at("orchard", &bad_link), add_at("starlight", &bad_link)};
        text_copy(newcomers[0]->config.join.room, ROOM_CODE_SIZE, round == 0 ? "before" : "after");
        sim_run(sim, 2);
        cr_assert(sim_view(newcomers[0]).scoreboard.high_score == score &&
                  sim_view(newcomers[1]).scoreboard.high_score == 0);
        stop_server();
        start_server();
    }
}

Test(archive, a_room_goes_on_on_a_table_that_the_next_server_lacks_and_starts_a_new_replay)
{
    cr_assert_not_null(catalog_add_file(&sim->catalog, SOURCE_DIR "/tests/samples/table-1.json",
                                        false, &(Error){0}));
    start_server();
    Player *player = add_at("sample", &bad_link);
    sim_run(sim, 8);
    stop_server();
    Table *retired = sim->catalog.tables[--sim->catalog.count];
    start_server();
    sim_run(sim, 8);
    assert_running(player);
    cr_assert(sim_true_world(player)->table != retired &&
              sim_true_world(player)->table->hash == retired->hash);
    stop_server();
    table_free(retired);

    glob_t found;
    cr_assert(chdir(scratch) == 0 && glob("replays/*", 0, NULL, &found) == 0 &&
              found.gl_pathc == 2);
    for (size_t i = 0; i < found.gl_pathc; i++) {
        Error error;
        Replay *replay = replay_open(found.gl_pathv[i], &error);
        cr_assert(replay != NULL && !replay->is_cut && replay->tick_count > 200 &&
                      replay_verify(replay, sim->catalog.simulation_id, &error),
                  "%s", error.text);
        replay_free(replay);
    }
    globfree(&found);
}

Test(archive, a_bad_world_gives_a_fresh_serve_and_a_bad_checkpoint_is_left_alone)
{
    Player *player = start_pong();
    stop_server();
    ask("UPDATE rooms SET world = x'00'");
    ask("INSERT INTO rooms VALUES (7, 0, 0, x'ffffff', x'', NULL)");
    start_server();
    sim_run(sim, 3);
    cr_assert(status_of(player)->room.resumed && server_stats(sim->server)->rooms == 1);
    cr_assert_eq(ask("SELECT count(*) FROM rooms WHERE id = 7"), 1);
}

Test(archive, a_writer_that_does_not_keep_up_drops_the_routine_and_keeps_results)
{
    enum { WORLD_BYTES = 64 * 1024 };
    Writer *writer = writer_create(NULL, NULL, KEEP_RESULTS_AND_ROOMS);
    uint64_t fitted = 0;
    for (uint64_t i = 0; i < 1000; i++) {
        Job *job = calloc(1, sizeof *job);
        *job = (Job){.kind = JOB_SAVE, .room = calloc(1, sizeof(SavedRoom))};
        job->room->world.size = WORLD_BYTES;
        job->room->cause = i < 900 ? SAVE_ROUTINE : SAVE_RESULT;
        writer_submit(writer, job);
        fitted = i + 1 - writer_stats(writer).dropped;
    }
    assert_near(fitted, 100.0 + (double)MAX_QUEUE_BYTES / WORLD_BYTES, 12);
    writer_free(writer);
}
