/* Every mode through the same netcode. */
#include "tests/sim/fixture.h"

#include <stdlib.h>

TestSuite(modes, .init = open_sim, .fini = close_sim);

static Player *add_for(const char *table)
{
    return add_at(table, &bad_link);
}

static void assert_same_missions(Player *a, Player *b)
{
    View views[2];
    view_of_world(sim_true_world(a), &views[0]);
    Tick tick = views[0].tick;
    run_until(!tick_is_before(b->frame.timings[0].tick, tick), 2);
    views[1] = b->frame.view;
    for (uint32_t seat = 0; seat < MAX_PINBALL_SEATS; seat++) {
        cr_assert(views[0].missions[seat].done == views[1].missions[seat].done &&
                  views[0].missions[seat].step == views[1].missions[seat].step);
    }
}

static void play_with_a_late_joiner(uint32_t index)
{
    const NetConditions far = {.rtt_ms = 200, .jitter_ms = 10, .loss_percent = 5};
    const Table *table = sim->catalog.tables[index];
    Player *players[3] = {add_at(table->spec.name, &far), add_at(table->spec.name, &far)};
    for (int i = 0; i < 2; i++) {
        text_copy(players[i]->config.join.room, ROOM_CODE_SIZE, "club");
    }
    uint32_t seconds = getenv("CAROM_FULL") != NULL ? 80 : 15;
    sim_run(sim, seconds);
    players[2] = sim_add(sim, &far);
    text_copy(players[2]->config.join.room, ROOM_CODE_SIZE, "club");
    run_until(players[2]->frames_drawn > 0, 10);
    assert_same_missions(players[0], players[2]);
    sim_run(sim, seconds);
    for (int i = 0; i < 2; i++) {
        cr_assert_eq(status_of(players[i])->table->hash, table->hash);
        assert_agree(players[i], players[i + 1], 0, (seconds - 2) * TICKS_PER_SECOND);
        cr_assert(stats_of(players[i + 1])->hashes_checked > 100 &&
                  stats_of(players[i + 1])->desyncs == 0);
    }
    assert_played_cleanly(players[status_of(players[0])->touches == 0]);
}

/* With CAROM_FULL set, each game is long. */
Test(modes, on_each_table_two_people_and_a_late_joiner_agree_at_200_ms_and_5_percent_loss)
{
    for (uint32_t i = 0; i < sim->catalog.count; i++) {
        play_with_a_late_joiner(i);
        close_sim();
        open_sim();
    }
}

Test(modes, in_a_race_a_players_own_balls_are_in_the_present_and_the_rivals_are_not_guessed)
{
    Player *ada = add_for("comet-race");
    Player *ben = add_for("comet-race");
    sim_run(sim, 10);
    uint32_t own = balls_of(status_of(ada)->table, status_of(ada)->seat).first;
    uint32_t rival = balls_of(status_of(ada)->table, status_of(ben)->seat).first;
    for (int tenth = 0; tenth < 600; tenth++) {
        sim_run(sim, 0.1);
        require(ada->frame.timings[own].lag_ticks == 0 && ada->frame.timings[rival].lag_ticks > 4,
                "at %d", tenth);
    }
    assert_played_cleanly(ada);
    cr_assert_gt(ada->frame.view.scoreboard.seats[status_of(ben)->seat].score, 0);
}

Test(modes, late_joiners_fill_a_running_arena_and_nobody_pauses)
{
    Player *first = add_for("octagon");
    sim_run(sim, 10);
    for (uint32_t seat = 1; seat < MAX_SEATS; seat++) {
        uint32_t played = sim_view(first).scoreboard.phase_ticks;
        Player *late = add_for("octagon");
        for (int tenth = 0; tenth < 40; tenth++) {
            Tick before = sim_view(first).tick;
            sim_run(sim, 0.1);
            require(sim_view(first).tick - before >= 5, "a pause");
        }
        cr_assert_eq(status_of(late)->seat, seat);
        assert_near(sim_view(first).scoreboard.phase_ticks - played, 4 * TICKS_PER_SECOND, 5);
    }
    sim_run(sim, 60);
    for (uint32_t i = 0; i < MAX_SEATS; i++) {
        assert_played_cleanly(sim->players[i]);
        assert_agree(first, sim->players[i], 0, 3600);
    }
}

Test(modes, a_client_plays_on_a_table_that_it_has_never_seen)
{
    Catalog stock;
    catalog_open(&stock);
    cr_assert_not_null(catalog_add_file(&sim->catalog, SOURCE_DIR "/tests/samples/table-1.json",
                                        false, &(Error){0}));
    Player *player = add_for("sample");
    player->config.catalog = &stock;
    sim_run(sim, 40);
    assert_played_cleanly(player);
    cr_assert_str_eq(status_of(player)->table->spec.name, "sample");
    catalog_close(&stock);
}

Test(modes, with_a_queue_the_winner_stays_on_and_the_loser_goes_last)
{
    sim->config.live.score_limit = 2;
    for (int i = 0; i < 4; i++) {
        text_copy(add_for("classic")->config.join.room, ROOM_CODE_SIZE, "club");
        sim_run(sim, 1.5);
    }
    Player *seated[] = {sim->players[0], sim->players[1]};
    Player *queue[] = {sim->players[2], sim->players[3]};
    for (int match = 0; match < 4; match++) {
        for (int tenth = 0; sim_view(seated[0]).scoreboard.phase != PHASE_RESULT; tenth++) {
            require(tenth < 3000, "no result");
            sim_run(sim, 0.1);
        }
        uint32_t winner = sim_view(seated[0]).scoreboard.winner;
        Player *loser = seated[1 - winner];
        sim_run(sim, 4.5);
        cr_assert(status_of(seated[winner])->seat == winner &&
                  status_of(queue[0])->seat == 1 - winner);
        cr_assert(status_of(loser)->seat == NO_SEAT && status_of(loser)->roster.queue_place == 2);
        seated[1 - winner] = queue[0];
        queue[0] = queue[1];
        queue[1] = loser;
    }
    for (int i = 0; i < 4; i++) {
        cr_assert_eq(stats_of(sim->players[i])->desyncs, 0);
        assert_agree(sim->players[0], sim->players[i], 0, 1500);
    }
}
