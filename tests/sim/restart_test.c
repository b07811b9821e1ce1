/* A server that stops or crashes, and the next one. */
#include "tests/sim/fixture.h"

#include "game/match.h"
#include "game/mode_list.h"

static Player *pair[2];

static void open_sim_with_storage(void)
{
    open_sim();
    sim->config.storage = memory_storage_hooks(&sim->storage);
    sim->config.live.idle_seconds = 0;
}

TestSuite(restart, .init = open_sim_with_storage, .fini = close_sim);

static View true_view(void)
{
    View view;
    view_of_world(
        sim_true_world(pair[0]) != NULL ? sim_true_world(pair[0]) : sim_true_world(pair[1]), &view);
    return view;
}

/* Returns in mid-rally, when someone has scored. */
static View play_a_while(const char *table)
{
    for (int i = 0; i < 2; i++) {
        pair[i] = add_at(table, &(NetConditions){.rtt_ms = 100, .jitter_ms = 10});
        sim_run(sim, 1);
    }
    const World *world = sim_true_world(pair[0]);
    /* Two autopilots can keep a rally up for minutes. */
    pair[1]->holds_still = true;
    run_until(world->seats[0].score + world->seats[1].score > 0, 120);
    pair[1]->holds_still = false;
    sim_run(sim, 1.5);
    cr_assert_eq(world->match->phase, PHASE_PLAY);
    return true_view();
}

static bool are_back(void)
{
    return status_of(pair[0])->phase == NET_PHASE_RUNNING &&
           status_of(pair[1])->phase == NET_PHASE_RUNNING && sim_true_world(pair[0]) != NULL &&
           sim_true_world(pair[1]) != NULL;
}

static void assert_same_scoreboard(const View *before)
{
    View now = true_view();
    for (uint32_t seat = 0; seat < 2; seat++) {
        cr_assert(status_of(pair[seat])->seat == seat && !status_of(pair[seat])->lost_place);
        cr_assert_eq(now.scoreboard.seats[seat].score, before->scoreboard.seats[seat].score);
        cr_assert_eq(now.scoreboard.seats[seat].balls_left,
                     before->scoreboard.seats[seat].balls_left);
    }
    cr_assert(now.scoreboard.phase_ticks == before->scoreboard.phase_ticks &&
              now.scoreboard.turn == before->scoreboard.turn);
}

static void assert_play_goes_on(void)
{
    uint64_t touches = status_of(pair[0])->touches + status_of(pair[1])->touches;
    run_until(status_of(pair[0])->touches + status_of(pair[1])->touches > touches, 60);
    cr_assert_eq(stats_of(pair[0])->desyncs + stats_of(pair[1])->desyncs, 0);
    sim_remove(pair[0]);
    sim_remove(pair[1]);
}

static const char *table_of_mode(uint32_t index)
{
    return catalog_find(&sim->catalog, mode_at(index)->name, "")->spec.name;
}

Test(restart, play_goes_on_from_the_same_tick_within_3_s_in_each_mode)
{
    for (uint32_t i = 0; mode_at(i) != NULL; i++) {
        View before = play_a_while(table_of_mode(i));
        sim_stop_server(sim, false);
        sim_run(sim, 20);
        cr_assert(status_of(pair[0])->awaits_restart &&
                  status_of(pair[1])->phase == NET_PHASE_RESUMING);
        sim_start_server(sim);
        int64_t started_us = sim->now_us;
        run_until(are_back(), 1);
        assert_same_scoreboard(&before);
        View paused = true_view();
        cr_assert_eq(paused.tick - before.tick, PAUSE_TICKS - paused.scoreboard.pause_ticks);
        cr_assert_arr_eq(paused.balls, before.balls, sizeof before.balls);
        run_until(true_view().scoreboard.pause_ticks == 0, 3);
        cr_assert_lt(sim->now_us - started_us, 3 * SECOND_US);
        assert_play_goes_on();
    }
}

Test(restart, another_simulation_keeps_the_seats_and_scores_in_each_mode)
{
    for (uint32_t i = 0; mode_at(i) != NULL; i++) {
        View before = play_a_while(table_of_mode(i));
        sim_stop_server(sim, false);
        for (uint32_t room = 0; room < sim->storage.room_count; room++) {
            sim->storage.rooms[room]->checkpoint.simulation_id++;
        }
        sim_run(sim, 1);
        sim_start_server(sim);
        run_until(are_back(), 1);
        assert_same_scoreboard(&before);
        cr_assert_eq(phys_length(true_view().balls[0].velocity), 0, "a fresh serve");
        assert_play_goes_on();
    }
}

Test(restart, a_crash_at_any_moment_loses_under_2_s)
{
    sim->config.live.score_limit = MAX_SCORE_LIMIT;
    play_a_while("classic");
    for (int crash = 0; crash < 20; crash++) {
        sim_run(sim, 3 + 0.1 * crash);
        uint32_t played = true_view().scoreboard.phase_ticks;
        sim_stop_server(sim, true);
        sim_run(sim, 1.5);
        sim_start_server(sim);
        run_until(are_back(), 1);
        cr_assert_leq(played - true_view().scoreboard.phase_ticks, SEGMENT_TICKS);
    }
    assert_play_goes_on();
}

Test(restart, a_restored_room_waits_ten_minutes_for_a_player_and_not_for_its_queue)
{
    play_a_while("classic");
    Player *watcher = sim_add(sim, &bad_link);
    text_copy(watcher->config.join.room, ROOM_CODE_SIZE, status_of(pair[0])->room.room);
    sim_run(sim, 2);
    View before = true_view();
    pair[0]->is_frozen = pair[1]->is_frozen = true;
    sim_stop_server(sim, false);
    sim_start_server(sim);
    sim->step_us = 8 * MS_US;
    sim_run(sim, 590);
    assert_running(watcher);
    cr_assert(status_of(watcher)->roster.state == ROOM_RESTORED &&
              sim_true_world(watcher)->match->tick == before.tick);

    sim_restart(pair[1], &bad_link);
    pair[1]->is_frozen = false;
    sim_run(sim, 5);
    cr_assert(status_of(pair[1])->seat == 1 &&
              true_view().scoreboard.seats[0].occupant == OCCUPANT_STAND_IN);
    cr_assert_gt(true_view().scoreboard.phase_ticks, before.scoreboard.phase_ticks);

    sim_remove(watcher);
    pair[1]->is_frozen = true;
    sim_stop_server(sim, false);
    sim_start_server(sim);
    sim_run(sim, 601);
    cr_assert(server_stats(sim->server)->rooms == 0 && sim->storage.room_count == 0);
}

Test(restart, when_its_players_time_is_up_a_restored_room_is_the_newcomers)
{
    play_a_while("octagon");
    Player *newcomer = sim_add(sim, &bad_link);
    text_copy(newcomer->config.join.room, ROOM_CODE_SIZE, status_of(pair[0])->room.room);
    sim_remove(pair[0]);
    sim_remove(pair[1]);
    sim_stop_server(sim, false);
    sim_start_server(sim);
    sim->step_us = 8 * MS_US;
    sim_run(sim, 599);
    cr_assert_eq(status_of(newcomer)->roster.state, ROOM_RESTORED);
    run_until(status_of(newcomer)->touches > 0, 60);
}

Test(restart, a_drain_finishes_the_match_admits_only_resumes_and_starts_no_other)
{
    sim->config.live.score_limit = 3;
    play_a_while("classic");
    Player *watcher = add_spectator(&bad_link);
    sim_run(sim, 1.5);
    server_drain(sim->server);
    set_conditions(watcher->config.transport, &outage);
    Player *newcomer = sim_add(sim, &bad_link);
    sim_restart(pair[1], &bad_link);
    sim_run(sim, 2);
    assert_contains(status_of(newcomer)->error.text, "starts no new match");
    cr_assert(are_back() && status_of(pair[0])->roster.state == ROOM_LAST_MATCH &&
              !server_is_drained(sim->server));

    run_until(server_is_drained(sim->server), 200);
    sim_run(sim, 10);
    set_conditions(watcher->config.transport, &bad_link);
    sim_run(sim, 10);
    assert_running(watcher);
    cr_assert(sim_view(pair[0]).scoreboard.phase == PHASE_RESULT &&
              true_view().scoreboard.phase == PHASE_RESULT);
    cr_assert(sim->storage.results == 1 && are_back());

    sim_stop_server(sim, false);
    sim_start_server(sim);
    sim_run(sim, 12);
    cr_assert(true_view().scoreboard.phase == PHASE_PLAY && sim->storage.results == 1);
}
