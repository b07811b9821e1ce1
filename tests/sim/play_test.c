#include "tests/sim/fixture.h"

#include <fenv.h>

TestSuite(play, .init = open_sim, .fini = close_sim);

Test(play, two_players_agree_for_a_minute_on_a_bad_link)
{
    Player *a = sim_add(sim, &bad_weather);
    Player *b = sim_add(sim, &bad_weather);
    sim_run(sim, 60);
    assert_played_cleanly(a);
    assert_played_cleanly(b);
    assert_agree(a, b, 0, 3400);
    const ClientStats *stats = stats_of(a);
    cr_assert(stats->late_inputs * 100 < stats->inputs_sent && stats_mean_lead(stats) < 11);
    cr_assert_eq(drops_total(&server_stats(sim->server)->drops) + drops_total(&stats->drops), 0);
}

Test(play, any_weather_leaves_the_hashes_equal)
{
    static const Weather weathers[] = {
        {0, 0, 0, 0}, {300, 0, 0, 0}, {100, 40, 25, 10}, {900, 20, 5, 0}};
    for (size_t i = 0; i < COUNT_OF(weathers); i++) {
        Player *pair[] = {sim_add(sim, &weathers[i]), sim_add(sim, &weathers[i])};
        for (int n = 0; n < 2; n++) {
            text_format(pair[n]->config.join.room, ROOM_CODE_SIZE, "room%zu", i);
        }
    }
    sim_run(sim, 60);
    for (uint32_t i = 0; i < sim->player_count; i++) {
        assert_played_cleanly(sim->players[i]);
        assert_agree(sim->players[i], sim->players[i ^ 1], 0, 3000);
    }
    cr_assert_eq(stats_of(sim->players[0])->late_inputs, 0, "with no latency at all");
}

Test(play, a_late_joiner_matches_from_its_first_tick_at_the_same_cost_at_any_age)
{
    Player *a = sim_add(sim, &bad_weather);
    sim_add(sim, &bad_weather);
    sim_run(sim, 5);
    for (int i = 0; i < 12; i++) {
        Player *late = sim_add(sim, &(Weather){.rtt_ms = 100, .jitter_ms = 10});
        late->config.join.spectate = true;
        sim_run(sim, 7.013);
        assert_running(late);
        assert_agree(a, late, late->first_tick, late->ticks_confirmed - 10);
        cr_assert(late->ticks_confirmed > 300 &&
                  late->ticks_confirmed == late->last_tick - late->first_tick + 1);
        cr_assert_leq(stats_of(late)->join_us, 5 * (100 * MS_US) + 50 * MS_US);
        cr_assert_lt(stats_of(late)->snapshot_bytes, 300);
        client_leave(late->client);
    }
    assert_played_cleanly(a);
}

Test(play, a_corrupted_world_is_reported_and_repaired_once_whenever_it_happens)
{
    Player *victim = sim_add(sim, &bad_weather);
    Player *other = sim_add(sim, &bad_weather);
    sim->config.score_limit = MAX_SCORE_LIMIT;
    sim_run(sim, 2);
    for (uint64_t round = 1; round <= 40; round++) {
        client_corrupt(victim->client);
        sim_run(sim, 2.11);
        cr_assert(stats_of(victim)->desyncs == round && stats_of(victim)->repairs == round);
        const PhysDifference *first = &victim->report.differences[0];
        cr_assert(victim->report.compared);
        cr_assert_str_eq(first->field, "position.x");
        assert_near(first->first - first->second, 1, 0.001);
        assert_agree(victim, other, victim->last_tick - 40, 30);
    }
    assert_played_cleanly(other);
    cr_assert_eq(server_stats(sim->server)->repairs, 40);
    cr_assert_lt(stats_of(victim)->late_inputs * 100, stats_of(victim)->inputs_sent);
}

Test(play, a_snapshot_that_comes_late_does_not_leave_the_clock_behind)
{
    Player *player = sim_add(sim, &(Weather){.rtt_ms = 100});
    sim_run(sim, 0.32);
    cr_assert_eq(status_of(player)->phase, CLIENT_CONNECTING);
    player->is_frozen = true;
    sim_run(sim, 0.6);
    player->is_frozen = false;
    sim_run(sim, 5);
    cr_assert(stats_of(player)->inputs_sent > 280 && stats_of(player)->late_inputs == 0);
}

Test(play, repairs_are_rate_limited)
{
    Player *victim = sim_add(sim, &(Weather){0});
    sim_run(sim, 1);
    for (int i = 0; i < 100; i++) {
        client_corrupt(victim->client);
        sim_run(sim, 0.1);
    }
    assert_near(stats_of(victim)->repairs, 3 + 10, 1);
    sim_run(sim, 3);
    cr_assert_eq(stats_of(victim)->repairs, stats_of(victim)->desyncs);
}

Test(play, an_input_moves_the_own_paddle_on_the_next_tick_at_200_ms)
{
    Player *player = sim_add(sim, &(Weather){.rtt_ms = 200});
    player->holds_still = true;
    player->held.axis = AXIS_CENTER;
    sim_run(sim, 5);
    float before = sim_view(sim, player).movers[0].position.y;
    player->held.axis = 0;
    sim_run(sim, 0.018);
    cr_assert_lt(sim_view(sim, player).movers[0].position.y, before);
}

Test(play, a_shown_score_is_never_taken_back_and_time_never_runs_backwards)
{
    sim->config.score_limit = MAX_SCORE_LIMIT;
    Player *player = sim_add(sim, &(Weather){200, 20, 5, 0});
    sim_add(sim, &(Weather){200, 20, 5, 0});
    sim_run(sim, 3);
    View last = sim_view(sim, player);
    for (int frame = 0; frame < 12000; frame++) {
        sim_run(sim, 0.01);
        View view = sim_view(sim, player);
        require(view.tick >= last.tick &&
                    view.standing.seats[0].score >= last.standing.seats[0].score &&
                    view.standing.seats[1].score >= last.standing.seats[1].score,
                "frame %d", frame);
        last = view;
    }
    cr_assert_gt(last.standing.seats[0].score + last.standing.seats[1].score, 5);
}

Test(play, wrapping_ticks_and_drifting_clocks_change_nothing)
{
    sim->config.first_tick = UINT32_MAX - 20 * TICKS_PER_SECOND;
    Player *fast = sim_add(sim, &bad_weather);
    Player *slow = sim_add(sim, &bad_weather);
    fast->clock_rate = 1.01;
    slow->clock_rate = 0.99;
    sim_run(sim, 60);
    assert_agree(fast, slow, sim->config.first_tick, 3400);
    for (uint32_t i = 0; i < 2; i++) {
        const ClientStats *stats = stats_of(sim->players[i]);
        assert_played_cleanly(sim->players[i]);
        cr_assert(stats->late_inputs * 40 < stats->inputs_sent && stats_mean_lead(stats) < 13,
                  "%d late, lead %g", (int)stats->late_inputs, stats_mean_lead(stats));
    }
}

Test(play, play_goes_on_after_a_freeze_or_an_outage_on_either_side)
{
    Player *a = sim_add(sim, &bad_weather);
    Player *b = sim_add(sim, &bad_weather);
    sim_run(sim, 6);
    static const double lengths[] = {0.5, 1.5, 4};
    for (size_t i = 0; i < 3 * COUNT_OF(lengths); i++) {
        a->is_frozen = i % 3 == 0;
        sim->is_server_frozen = i % 3 == 1;
        sim_link_set_weather(a->config.link, &(Weather){100, 10, i % 3 == 2 ? 100 : 5, 0});
        sim_run(sim, lengths[i / 3]);
        a->is_frozen = sim->is_server_frozen = false;
        sim_link_set_weather(a->config.link, &bad_weather);
        sim_run(sim, 7);
        uint64_t late = stats_of(a)->late_inputs;
        sim_run(sim, 2);
        cr_assert_lt(stats_of(a)->late_inputs - late, 6, "case %zu", i);
        assert_agree(a, b, b->last_tick - 100, 90);
    }
    assert_played_cleanly(a);
    assert_played_cleanly(b);
    assert_agree(a, b, 0, 4000);
}

Test(play, the_lead_is_short_again_soon_after_the_server_stalls)
{
    Player *player = sim_add(sim, &(Weather){.rtt_ms = 50});
    sim_run(sim, 5);
    sim->is_server_frozen = true;
    sim_run(sim, 1);
    sim->is_server_frozen = false;
    sim_run(sim, 1.5);
    ClientStats before = *stats_of(player);
    sim_run(sim, 1);
    cr_assert_lt((stats_of(player)->lead_ticks - before.lead_ticks) /
                     (stats_of(player)->inputs_sent - before.inputs_sent),
                 8);
}

Test(play, a_table_that_the_client_lacks_is_sent)
{
    Catalog bare = {.simulation_id = sim->catalog.simulation_id};
    Player *a = sim_add(sim, &bad_weather);
    Player *b = sim_add(sim, &bad_weather);
    a->config.catalog = &bare;
    sim_run(sim, 30);
    assert_played_cleanly(a);
    cr_assert(status_of(a)->table != status_of(b)->table &&
              status_of(a)->table->hash == status_of(b)->table->hash);
}

Test(play, a_driver_that_changes_the_float_mode_causes_no_desync)
{
    Player *player = sim_add(sim, &bad_weather);
    sim_run(sim, 6);
    cr_assert_eq(fesetround(FE_UPWARD), 0);
    cr_assert_eq(phys_check_float_mode(), PHYS_ERROR_FLOAT_MODE);
    client_update(player->client, sim->now_us);
    cr_assert_eq(phys_check_float_mode(), PHYS_OK);
}
