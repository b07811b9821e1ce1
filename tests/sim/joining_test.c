/* Late joiners. */
#include "tests/sim/fixture.h"

#include "game/match.h"

TestSuite(joining, .init = open_sim, .fini = close_sim);

Test(joining, a_late_joiner_matches_from_its_first_tick_at_the_same_cost_at_any_age)
{
    Player *a = sim_add(sim, &bad_link);
    sim_add(sim, &bad_link);
    sim_run(sim, 5);
    for (int i = 0; i < 12; i++) {
        Player *late = sim_add(sim, &(NetConditions){.rtt_ms = 100, .jitter_ms = 10});
        late->config.join.spectate = true;
        sim_run(sim, 7.013);
        assert_running(late);
        assert_agree(a, late, late->first_tick, late->ticks_confirmed - 10);
        cr_assert(late->ticks_confirmed > 300 &&
                  late->ticks_confirmed == late->last_tick - late->first_tick + 1);
        cr_assert_leq(stats_of(late)->join_us, 3 * (120 * MS_US) + 50 * MS_US);
        cr_assert_lt(stats_of(late)->snapshot_bytes, 300);
        client_leave(late->client);
    }
    assert_played_cleanly(a);
}

/* Of spectators who come one after another. Returns how many took longer than `limit_ms`. */
static uint32_t count_slow_joins(NetConditions conditions, uint32_t joins, int64_t limit_ms)
{
    uint32_t slow = 0;
    for (uint32_t i = 0; i < joins; i++) {
        Player *late = sim_add(sim, &conditions);
        late->config.join.spectate = true;
        run_until(late->client != NULL && stats_of(late)->join_us > 0, 5);
        slow += stats_of(late)->join_us > limit_ms * MS_US;
        client_leave(late->client);
        sim_run(sim, 0.3);
        sim_remove(late);
    }
    return slow;
}

Test(joining, takes_three_round_trips)
{
    sim_add(sim, &(NetConditions){0});
    sim_run(sim, 1);
    cr_assert_eq(count_slow_joins((NetConditions){.rtt_ms = 200}, 10, 3 * 200 + 50), 0);
}

Test(joining, at_100_ms_and_5_percent_loss_19_of_20_take_under_700_ms)
{
    sim_add(sim, &(NetConditions){0});
    sim_run(sim, 1);
    cr_assert_leq(count_slow_joins((NetConditions){100, 10, 5, 0}, 60, 700), 3);
}

Test(joining, at_every_tick_of_a_match_gives_the_servers_hashes)
{
    sim->config.live.score_limit = 1;
    Player *first = sim_add(sim, &(NetConditions){.rtt_ms = 60});
    sim_add(sim, &(NetConditions){.rtt_ms = 60});
    sim_run(sim, 1);
    Player *watchers[MAX_SIM_PLAYERS - 2] = {0};
    uint32_t joins = 0;
    Tick joined = 0;
    run_a_tick(first);
    for (uint32_t number = sim_true_world(first)->match->number;
         sim_true_world(first)->match->number == number; joins++) {
        Player **watcher = &watchers[joins % COUNT_OF(watchers)];
        if (*watcher != NULL) {
            require(stats_of(*watcher)->hashes_checked > 0 && stats_of(*watcher)->desyncs == 0 &&
                        (joins == COUNT_OF(watchers) || (*watcher)->first_tick == joined + 1),
                    "join %u: tick %u after %u", joins, (*watcher)->first_tick, joined);
            joined = (*watcher)->first_tick;
            client_leave((*watcher)->client);
            sim_remove(*watcher);
        }
        *watcher = add_spectator(&(NetConditions){0});
        run_a_tick(first);
    }
    cr_assert_gt(joins, COUNTDOWN_TICKS + MIN_RESULT_TICKS);
}

/* In that time the packet counters, of which 16 bits travel, wrap three times. */
Test(joining, after_an_hour_costs_what_it_does_after_a_second, LONG_TEST)
{
    const NetConditions steady = {.rtt_ms = 100};
    Player *first = sim_add(sim, &bad_link);
    sim_run(sim, 1.5);
    Player *early = add_spectator(&steady);
    sim_run(sim, 1);
    client_leave(early->client);
    sim->step_us = 8 * MS_US;
    first->frame_us = SECOND_US;
    sim_run(sim, 3600);
    sim->step_us = MS_US;
    Player *late = add_spectator(&steady);
    sim_run(sim, 3);
    cr_assert_eq(stats_of(late)->join_us, stats_of(early)->join_us);
    cr_assert_lt(stats_of(late)->snapshot_bytes, stats_of(early)->snapshot_bytes + 64);
    assert_played_cleanly(first);
    assert_agree(first, late, late->first_tick, 120);
    cr_assert(stats_of(first)->resumes == 0 && net_drops_total(&stats_of(first)->drops) == 0);
}

/* Returns when the server has sent it the world, which will not arrive until the test says so. */
static Player *join_and_stick(void)
{
    uint32_t players = server_stats(sim->server)->connected_members;
    Player *joiner = sim_add(sim, &(NetConditions){.rtt_ms = 100});
    text_copy(joiner->config.join.room, ROOM_CODE_SIZE, status_of(sim->players[0])->room.room);
    sim_run(sim, 0.23);
    set_conditions(joiner->config.transport, &outage);
    run_until(server_stats(sim->server)->connected_members > players, 0.1);
    return joiner;
}

static void assert_lands(Player *joiner)
{
    cr_assert_eq(status_of(joiner)->phase, NET_PHASE_CONNECTING);
    set_conditions(joiner->config.transport, &bad_link);
    sim_add(sim, &bad_link);
    run_until(status_of(joiner)->touches > 0, 120);
    assert_running(joiner);
    cr_assert_eq(stats_of(joiner)->desyncs, 0);
}

Test(joining, while_the_match_ends_lands_in_a_working_room)
{
    sim->config.live.score_limit = 1;
    for (int i = 0; i < 2; i++) {
        sim_add(sim, &bad_link)->holds_still = true;
    }
    sim_run(sim, 2);
    const Match *match = sim_true_world(sim->players[0])->match;
    run_until(match->phase == PHASE_PLAY, 5);
    Player *joiner = join_and_stick();
    cr_assert_eq(match->phase, PHASE_PLAY);
    run_until(match->phase == PHASE_RESULT, 4);
    assert_lands(joiner);
}

Test(joining, while_all_leave_lands_in_a_working_room)
{
    Player *pair[] = {sim_add(sim, &bad_link), sim_add(sim, &bad_link)};
    sim_run(sim, 6);
    Player *joiner = join_and_stick();
    client_leave(pair[0]->client);
    client_leave(pair[1]->client);
    run_until(server_stats(sim->server)->connected_members == 1, 2);
    assert_lands(joiner);
}

typedef struct Listed {
    PublicRoom rooms[4];
    uint32_t count;
} Listed;

static Listed listed;

static void on_listed(void *context, const PublicRoom *room)
{
    (void)context;
    listed.rooms[listed.count++ % COUNT_OF(listed.rooms)] = *room;
}

Test(joining, a_listing_has_the_public_rooms_busiest_first_and_takes_no_seat)
{
    Player *alone = sim_add(sim, &bad_link);
    add_at("octagon", &bad_link);
    add_at("octagon", &bad_link);
    text_copy(sim_add(sim, &bad_link)->config.join.room, ROOM_CODE_SIZE, "SECRET");
    sim_run(sim, 3);
    Player *asker = sim_add(sim, &bad_link);
    asker->config.key = alone->config.key;
    asker->config.join.list_rooms = true;
    asker->config.messages.listed = on_listed;
    sim_run(sim, 3);
    cr_assert(status_of(asker)->phase == NET_PHASE_ENDED && status_of(asker)->failure == NET_OK);
    cr_assert(listed.count == 2 && listed.rooms[0].names_count == 2);
    cr_assert_str_eq(listed.rooms[0].mode, "arena");
    cr_assert_str_eq(listed.rooms[1].code, status_of(alone)->room.room);
    assert_running(alone);
}
