/* Losing touch with the server, and getting back. */
#include "tests/sim/fixture.h"

TestSuite(resume, .init = open_sim, .fini = close_sim);

static const NetConditions steady = {.rtt_ms = 100, .jitter_ms = 10};
static Player *rival;
static Player *player;
static const World *world;
static uint32_t lineup;

/* A match in which the player, in seat 1, has scored. */
static void start_match(void)
{
    sim->config.live.score_limit = MAX_SCORE_LIMIT;
    rival = sim_add(sim, &bad_link);
    sim_run(sim, 2);
    player = sim_add(sim, &steady);
    sim_run(sim, 2);
    world = sim_true_world(rival);
    run_until(world->seats[1].score > 0, 300);
    lineup = world->match->lineup;
}

static bool is_back(void)
{
    return player->client != NULL && status_of(player)->phase == NET_PHASE_RUNNING &&
           world->seats[1].occupant == OCCUPANT_PERSON &&
           player->frame.view.scoreboard.seats[1].occupant == OCCUPANT_PERSON &&
           ticks_between(player->last_tick, world->match->tick) < 10;
}

static void assert_same_seat_and_score(void)
{
    cr_assert(status_of(player)->seat == 1 && !status_of(player)->lost_place);
    cr_assert(world->match->lineup == lineup && sim_view(player).scoreboard.seats[1].score > 0);
    sim_run(sim, 10);
    const NetServerStats *stats = server_stats(sim->server);
    cr_assert(stats->connected_members == 2 && stats->held_members == 0 && stats->rooms == 1,
              "a ghost");
    assert_played_cleanly(rival);
    assert_agree(rival, player, player->last_tick - 500, 480);
}

Test(resume, a_frozen_client_comes_back_by_itself)
{
    start_match();
    static const double lengths[] = {0.5, 5, 30};
    for (size_t i = 0; i < COUNT_OF(lengths); i++) {
        player->is_frozen = true;
        sim_run(sim, lengths[i]);
        cr_assert_eq(world->seats[1].occupant, i == 0 ? OCCUPANT_PERSON : OCCUPANT_STAND_IN);
        player->is_frozen = false;
        run_until(is_back(), 2);
        assert_same_seat_and_score();
    }
}

Test(resume, after_an_outage_of_10_s_the_seat_is_back_within_2_s_on_the_same_port_or_another)
{
    start_match();
    for (uint64_t round = 1; round <= 2; round++) {
        set_conditions(player->config.transport, &outage);
        sim_run(sim, 10);
        cr_assert_eq(status_of(player)->phase, NET_PHASE_RESUMING);
        cr_assert_eq(sim_view(rival).scoreboard.seats[1].occupant, OCCUPANT_STAND_IN);
        cr_assert_str_eq(status_of(rival)->roster.names[1], player->config.join.name);
        if (round == 2) {
            sim_move(player);
        }
        set_conditions(player->config.transport, &steady);
        run_until(is_back(), 2);
        assert_same_seat_and_score();
        cr_assert_eq(stats_of(player)->resumes, round);
    }
}

Test(resume, so_it_is_after_a_new_port_with_no_outage_and_after_a_restart)
{
    start_match();
    sim_move(player);
    sim_run(sim, 0.5);
    run_until(is_back(), 0.8);
    assert_same_seat_and_score();
    for (int seconds_dead = 0; seconds_dead <= 20; seconds_dead += 20) {
        player->is_frozen = true;
        sim_run(sim, seconds_dead);
        player->is_frozen = false;
        sim_restart(player, &steady);
        run_until(is_back(), 2);
        assert_same_seat_and_score();
        cr_assert_eq(stats_of(player)->resumes, 1);
    }
}

Test(resume, a_short_outage_needs_no_new_connection)
{
    start_match();
    set_conditions(player->config.transport, &outage);
    sim_run(sim, 3);
    set_conditions(player->config.transport, &steady);
    run_until(is_back(), 0.6);
    assert_same_seat_and_score();
    cr_assert_eq(server_stats(sim->server)->resumes, 0);
}

Test(resume, a_bot_stands_in_whichever_way_is_cut)
{
    start_match();
    for (int way = 0; way < 2; way++) {
        net_sim_set_conditions(player->config.transport, way == 0 ? &outage : &steady,
                               way == 0 ? &steady : &outage);
        run_until(world->seats[1].occupant == OCCUPANT_STAND_IN, 2.2);
        sim_run(sim, 12);
        set_conditions(player->config.transport, &steady);
        run_until(is_back(), 2);
        assert_same_seat_and_score();
    }
}

Test(resume, a_held_seat_is_nobody_elses_and_needs_no_space)
{
    sim->config.max_players = 3;
    start_match();
    set_conditions(player->config.transport, &outage);
    sim_run(sim, 10);
    Player *others[] = {sim_add(sim, &steady), sim_add(sim, &(NetConditions){.rtt_ms = 200})};
    text_copy(others[0]->config.join.room, ROOM_CODE_SIZE, status_of(rival)->room.room);
    sim_run(sim, 2);
    cr_assert(status_of(others[0])->roster.queue_place == 1 &&
              status_of(others[1])->failure == NET_ERROR_FULL);
    set_conditions(player->config.transport, &steady);
    run_until(is_back(), 2);
    client_leave(others[0]->client);
    assert_same_seat_and_score();
}

Test(resume, after_60_s_the_player_is_a_newcomer_and_is_told)
{
    start_match();
    set_conditions(player->config.transport, &outage);
    sim_run(sim, 59);
    cr_assert_eq(world->seats[1].occupant, OCCUPANT_STAND_IN);
    sim_run(sim, 2);
    cr_assert(status_of(rival)->result.outcome == OUTCOME_FORFEIT &&
              status_of(rival)->result.winner == 0);
    set_conditions(player->config.transport, &steady);
    run_until(status_of(player)->phase == NET_PHASE_RUNNING, 2);
    sim_run(sim, 1);
    cr_assert(status_of(player)->lost_place && sim_true_world(player)->seats[1].score == 0);
}

Test(resume, a_room_lasts_as_long_as_a_held_seat_and_a_quick_match_passes_it_by)
{
    player = sim_add(sim, &steady);
    sim_run(sim, 2);
    set_conditions(player->config.transport, &outage);
    sim_run(sim, 50);
    rival = sim_add(sim, &steady);
    sim_run(sim, 9);
    cr_assert_eq(server_stats(sim->server)->rooms, 2);
    sim_run(sim, 2);
    cr_assert_eq(server_stats(sim->server)->rooms, 1);
    set_conditions(player->config.transport, &steady);
    sim_run(sim, 30);
    cr_assert_str_eq(status_of(player)->room.room, status_of(rival)->room.room);
    assert_played_cleanly(player);
}

Test(resume, it_gives_up_after_ten_minutes_and_says_so)
{
    player = sim_add(sim, &steady);
    sim_run(sim, 2);
    set_conditions(player->config.transport, &outage);
    sim->step_us = 10 * MS_US;
    sim_run(sim, 600);
    cr_assert_eq(status_of(player)->phase, NET_PHASE_RESUMING);
    sim_run(sim, 5);
    cr_assert_eq(status_of(player)->failure, NET_ERROR_LOST);
    assert_contains(status_of(player)->error.text, "10 minutes");
}

Test(resume, a_server_with_another_key_is_not_resumed_with)
{
    player = sim_add(sim, &steady);
    player->server_key = net_key_fingerprint(&sim->config.key.public_key);
    sim_run(sim, 2);
    set_conditions(player->config.transport, &outage);
    sim_stop_server(sim, true);
    sim->config.key = net_key_generate();
    sim_start_server(sim);
    sim_run(sim, 7);
    set_conditions(player->config.transport, &steady);
    sim_run(sim, 2);
    cr_assert_eq(status_of(player)->failure, NET_ERROR_UNTRUSTED);
}

static Tap tap;

/* The server's second message lets a client in, and its world follows. */
static void cut_on_welcome(void *context, NetPeer peer, NetChannel channel, Bytes bytes)
{
    static int messages;
    (void)context;
    (void)peer;
    (void)bytes;
    if (channel == NET_CHANNEL_RELIABLE && ++messages == 2) {
        set_conditions(player->config.transport, &outage);
    }
}

Test(resume, a_newcomer_whose_first_world_is_lost_does_not_keep_the_old_rooms_score)
{
    start_match();
    client_leave(rival->client);
    set_conditions(player->config.transport, &outage);
    sim_run(sim, 70);
    set_conditions(player->config.transport, &steady);
    tap_attach(&tap, sim->config.transport, cut_on_welcome, NULL);
    sim_run(sim, 8);
    cr_assert(server_stats(sim->server)->held_members == 1 &&
              status_of(player)->phase == NET_PHASE_RESUMING);
    set_conditions(player->config.transport, &steady);
    sim_run(sim, 2);
    cr_assert(status_of(player)->room.resumed && status_of(player)->lost_place);
    cr_assert_eq(sim_view(player).scoreboard.seats[1].score, 0);
}

Test(resume, a_first_join_that_is_cut_off_ends_in_seconds)
{
    player = sim_add(sim, &steady);
    tap_attach(&tap, sim->config.transport, cut_on_welcome, NULL);
    sim_run(sim, 6);
    cr_assert(status_of(player)->room.room[0] != '\0' &&
              status_of(player)->failure == NET_ERROR_LOST);
}

Test(resume, a_held_seat_is_not_lost_to_the_queue_with_the_match)
{
    sim->config.live.score_limit = 1;
    for (int i = 0; i < 3; i++) {
        sim_add(sim, &steady)->config.join =
            (Join){.room = "club", .bot_level = -1, .is_always_ready = true};
        sim_run(sim, 1);
    }
    player = sim->players[1];
    run_until(status_of(player)->roster.phase == ROOM_MATCH, 5);
    set_conditions(player->config.transport, &outage);
    run_until(status_of(sim->players[0])->result.seats_count > 0, 50);
    cr_assert_eq(status_of(sim->players[0])->result.winner, 0);
    sim_run(sim, 5);
    set_conditions(player->config.transport, &steady);
    run_until(status_of(sim->players[0])->roster.phase == ROOM_MATCH, 8);
    cr_assert(status_of(player)->seat == 1 && !status_of(player)->lost_place);
}

Test(resume, invited_players_and_spectators_may_be_back_before_the_host)
{
    for (int i = 0; i < 3; i++) {
        sim_add(sim, &steady)->config.join =
            (Join){.room = "pals", .join_only = i > 0, .spectate = i == 2};
        sim_run(sim, 1);
    }
    for (int i = 0; i < 3; i++) {
        set_conditions(sim->players[i]->config.transport, &outage);
    }
    sim_run(sim, 65);
    cr_assert_eq(server_stats(sim->server)->rooms, 0);
    for (int i = 3; i-- > 0;) {
        set_conditions(sim->players[i]->config.transport, &steady);
        sim_run(sim, 3);
    }
    for (int i = 0; i < 3; i++) {
        assert_running(sim->players[i]);
    }
    cr_assert_eq(server_stats(sim->server)->rooms, 1);
}

Test(resume, it_does_not_take_the_seat_from_the_same_player_on_another_machine)
{
    player = sim_add(sim, &steady);
    sim_run(sim, 2);
    set_conditions(player->config.transport, &outage);
    Player *elsewhere = sim_add(sim, &steady);
    elsewhere->config.key = player->config.key;
    sim_run(sim, 20);
    set_conditions(player->config.transport, &steady);
    sim_run(sim, 3);
    assert_running(elsewhere);
    assert_contains(status_of(player)->error.text, "somewhere else");
}
