/* A stored result says what happened, whatever the loser does. */
#include "tests/sim/room_fixture.h"

#include "game/mode.h"

TestSuite(results, .init = open_sim_for_rooms, .fini = close_sim);

static Player *winner;
static Player *loser;

/* In a public room, with the loser behind. */
static void play_until_one_is_losing(void)
{
    sim->config.live.score_limit = 9;
    sim->config.live.idle_seconds = 0;
    winner = quick_match("Ada");
    loser = quick_match("Ben");
    give_up(loser);
    await_phase(winner, ROOM_MATCH, 10);
    run_until(score_of(winner) == 3, 120);
}

static void assert_forfeit(const MatchResult *result)
{
    cr_assert(result->outcome == OUTCOME_FORFEIT && result->winner == 0);
    cr_assert_str_eq(result->seats[0].name, "Ada");
    cr_assert_str_eq(result->seats[1].name, "Ben");
    cr_assert(result->seats[0].score == 3 && !result->seats[0].has_left);
    cr_assert(result->seats[1].has_left && result_is_rated(result));
}

Test(results, a_loser_who_leaves_forfeits_under_their_own_name_though_someone_is_queueing)
{
    play_until_one_is_losing();
    Player *next = sim_add(sim, &good_link);
    text_copy(next->config.join.room, ROOM_CODE_SIZE, status_of(winner)->room.room);
    cr_assert_eq(roster_of(arrive(next, "Cy"))->queue_place, 1);
    client_leave(loser->client);
    assert_forfeit(await_result(2));
    sim_run(sim, 1);
    cr_assert(result_is_won(&status_of(winner)->result));
    cr_assert_eq(status_of(next)->result.own_seat, NO_SEAT);
}

Test(results, a_loser_who_leaves_and_comes_back_at_once_has_forfeited)
{
    play_until_one_is_losing();
    leave(loser);
    text_copy(loser->config.join.room, ROOM_CODE_SIZE, status_of(winner)->room.room);
    sim_restart(loser, &good_link);
    sim_run(sim, 1);
    cr_assert_eq(sim->storage.results, 1);
    assert_forfeit(&sim->storage.result);
}

Test(results, a_loser_who_sits_out_forfeits)
{
    play_until_one_is_losing();
    client_command(loser->client, COMMAND(sit, false));
    assert_forfeit(await_result(2));
}

Test(results, the_first_to_leave_loses_even_if_the_other_follows_in_the_same_tick)
{
    play_until_one_is_losing();
    sim->is_server_frozen = true;
    client_leave(loser->client);
    sim_run(sim, 0.05);
    client_leave(winner->client);
    sim_run(sim, 0.05);
    sim->is_server_frozen = false;
    assert_forfeit(await_result(2));
}

Test(results, a_dropped_link_is_no_forfeit_while_the_seat_is_held_and_the_bots_share_is_told)
{
    play_until_one_is_losing();
    set_conditions(loser->config.transport, &outage);
    sim_run(sim, 12);
    set_conditions(loser->config.transport, &good_link);
    const MatchResult *result = await_result(300);
    cr_assert(result->outcome == OUTCOME_PLAYED && !result->seats[1].has_left);
    assert_near(result_seat_bot_share(&result->seats[1]) * result->ticks / TICKS_PER_SECOND, 12, 2);
    cr_assert_eq(result_seat_bot_share(&result->seats[0]), 0);
}

Test(results, a_crash_of_the_server_is_no_forfeit_even_for_someone_who_never_comes_back)
{
    play_until_one_is_losing();
    sim_remove(loser);
    restart_server(true);
    const MatchResult *result = await_result(300);
    cr_assert(result->outcome != OUTCOME_FORFEIT && !result_is_rated(result));
}

Test(results, nobody_who_is_away_starts_a_match)
{
    play_until_one_is_losing();
    await_result(120);
    sim_remove(loser);
    await_phase(winner, ROOM_MATCH, 30);
    give_up(winner);
    const MatchResult *result = await_result(300);
    cr_assert(!result_seat_is_person(&result->seats[1]) && !result_is_rated(result));
    cr_assert_eq(result_seat_bot_share(&result->seats[1]), 1);
}

Test(results, the_winner_stays_when_the_loser_leaves_during_the_result)
{
    for (int quarters = 6; quarters <= 10; quarters++) {
        double seconds = quarters / 4.0;
        play_until_one_is_losing();
        Player *queue[2];
        for (int i = 0; i < 2; i++) {
            queue[i] = sim_add(sim, &good_link);
            text_copy(queue[i]->config.join.room, ROOM_CODE_SIZE, status_of(winner)->room.room);
            arrive(queue[i], i == 0 ? "Cy" : "Di");
        }
        await_result(120);
        sim_run(sim, seconds);
        client_leave(loser->client);
        await_phase(winner, ROOM_COUNTDOWN, 20);
        sim_run(sim, 1);
        cr_assert(status_of(winner)->seat == 0 && status_of(queue[0])->seat == 1, "%g s", seconds);
        cr_assert_eq(roster_of(queue[1])->queue_place, 1);
        close_sim();
        open_sim_for_rooms();
    }
}

Test(results, a_pinball_game_ends_however_many_come_and_go_and_a_latecomer_plays_the_next)
{
    sim->config.live.score_limit = 0;
    Player *first = arrive(add_at("orchard", &good_link), "Ada");
    Player *latest = first;
    for (int visits = 0; sim->storage.results == 0; visits++) {
        cr_assert_lt(visits, 40, "no result after 20 minutes");
        if (latest != first) {
            leave(latest);
            sim_remove(latest);
        }
        latest = sim_add(sim, &good_link);
        text_copy(latest->config.join.room, ROOM_CODE_SIZE, status_of(first)->room.room);
        for (int seconds = 0; seconds < 30 && sim->storage.results == 0; seconds++) {
            sim_run(sim, 1);
        }
    }
    cr_assert_eq(sim->storage.result.outcome, OUTCOME_PLAYED);
    await_phase(first, ROOM_COUNTDOWN, 20);
    cr_assert_neq(status_of(latest)->seat, NO_SEAT);
}

Test(results, the_story_of_a_match_agrees_with_what_its_players_did)
{
    Player *ada = invite("Ada");
    Player *ben = invite("Ben");
    start_match(ada);
    sim_run(sim, 0.5);
    uint64_t warm_up_touches = status_of(ada)->touches;
    run_until(status_of(ada)->touches >= warm_up_touches + 4, 120);
    give_up(ben);
    await_result(120);
    sim_run(sim, 1);
    const MatchResult *told = &status_of(ada)->result;
    cr_assert_eq(told->seats[0].saves, status_of(ada)->touches - warm_up_touches);
    cr_assert(told->longest_rally >= 2 &&
              told->longest_rally <= told->seats[0].saves + told->seats[1].saves);
    cr_assert(told->seats[0].key.size == 0 && !result_is_rated(told), "it was a private room");
}
