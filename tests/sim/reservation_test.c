/* Rooms that the operator has set up in advance. */
#include "tests/sim/room_fixture.h"

#include "server/lobby/moderation.h"
#include "server/lobby/reservation.h"

TestSuite(reservation, .init = open_sim_for_rooms, .fini = close_sim);

static Player *seeded(uint8_t number, const char *name)
{
    Player *player = add_guest(&good_link);
    player->config.key = net_key_from_secret((uint8_t[NET_KEY_SIZE]){0, number});
    player->config.join.join_only = player->config.join.is_always_ready = true;
    text_copy(player->config.join.mode, sizeof player->config.join.mode, "pinball");
    return arrive(player, name);
}

/* For the players numbered from 1. */
static Reservation final_for(uint8_t count)
{
    Reservation made = {"PARTY", {.mode = "PONG", .score_limit = 2}, .players.count = count};
    for (uint8_t i = 0; i < count; i++) {
        NetKeyPair key = net_key_from_secret((uint8_t[NET_KEY_SIZE]){0, (uint8_t)(i + 1)});
        made.players.keys[i] = net_key_fingerprint(&key.public_key);
    }
    sim_run(sim, 0.1);
    return made;
}

static void reserve(Reservation made)
{
    Error error;
    cr_assert(reservation_check(&made, sim->server, &error) &&
                  server_may_reserve(sim->server, made.code, &error),
              "%s", error.text);
    server_reserve(sim->server, &made);
}

Test(reservation, only_its_players_sit_and_the_match_waits_for_both_and_is_rated)
{
    reserve(final_for(2));
    Player *fan = seeded(9, "Fan");
    const Roster *roster = roster_of(fan);
    cr_assert(roster->is_reserved && roster->may_only_watch && roster->host == 0 &&
              roster->missing_players == 2 && status_of(fan)->seat == NO_SEAT);
    cr_assert_not(status_of(fan)->room.opened, "the room is not the first arrival's to share");
    assert_refused(fan, COMMAND(sit, true), "reserved for its players");
    Player *ada = seeded(1, "Ada");
    assert_refused(ada, COMMAND(start, true), "a reserved room has no host");
    sim_run(sim, 10);
    cr_assert(roster->phase == ROOM_LOBBY && roster->missing_players == 1);

    give_up(seeded(2, "Ben"));
    const MatchResult *result = await_result(120);
    cr_assert(result_is_rated(result) && result->seats[result->winner].score == 2);
    cr_assert_str_eq(result->table, "classic");
    cr_assert_str_eq(result->seats[result->winner].name, "Ada");
}

Test(reservation, its_room_keeps_its_rules_over_a_restart_and_after_the_reservation_has_ended)
{
    reserve(final_for(2));
    Player *ada = seeded(1, "Ada");
    restart_server(false);
    run_until(stats_of(ada)->resumes == 1, 15);
    Player *fan = seeded(9, "Fan");
    cr_assert(roster_of(fan)->may_only_watch && roster_of(fan)->host == 0);
    seeded(2, "Ben");
    await_phase(fan, ROOM_MATCH, 15);
    cr_assert(roster_of(fan)->is_rated && sim_true_world(ada)->match->score_limit == 2);
}

Test(reservation, with_no_players_named_anyone_sits_but_nobody_plays_a_bot)
{
    sim->config.live.max_rooms = 1;
    reserve(final_for(0));
    quick_match("Other");
    Player *ada = seeded(5, "Ada");
    sim_run(sim, 10);
    cr_assert(roster_of(ada)->phase == ROOM_LOBBY && status_of(ada)->seat == 0);
    leave(ada);
    Player *ben = seeded(6, "Ben");
    seeded(7, "Cy");
    await_phase(ben, ROOM_MATCH, 15);
}

Test(reservation, closing_abandons_the_match_and_a_bad_one_is_refused_with_its_reason)
{
    Error error;
    Reservation crowded = final_for(3);
    cr_assert_not(reservation_check(&crowded, sim->server, &error));
    assert_contains(error.text, "classic has 2 seats, and 3 players");
    reserve(final_for(2));
    Player *ada = seeded(1, "Ada");
    await_phase(seeded(2, "Ben"), ROOM_MATCH, 15);
    cr_assert(server_has_room(sim->server, "PARTY"));

    cr_assert(server_close_room(sim->server, "PARTY") && !server_has_room(sim->server, "PARTY"));
    cr_assert(sim->storage.results == 1 && sim->storage.result.outcome == OUTCOME_ABANDONED);
    run_until(status_of(ada)->phase == NET_PHASE_ENDED, 2);
    assert_contains(status_of(ada)->error.text, "the operator has closed this room");
}
