/* The client's clock, and inputs on their way. */
#include "tests/sim/fixture.h"

#include "game/flipper.h"
#include "game/match.h"

TestSuite(timing, .init = open_sim, .fini = close_sim);

Test(timing, a_snapshot_that_comes_late_does_not_leave_the_clock_behind)
{
    Player *player = sim_add(sim, &(NetConditions){.rtt_ms = 100});
    sim_run(sim, 0.22);
    cr_assert_eq(status_of(player)->phase, NET_PHASE_CONNECTING);
    player->is_frozen = true;
    sim_run(sim, 0.6);
    player->is_frozen = false;
    sim_run(sim, 5);
    cr_assert(stats_of(player)->inputs_sent > 280 && stats_of(player)->late_inputs == 0);
}

Test(timing, wrapping_ticks_and_drifting_clocks_change_nothing)
{
    sim->config.first_tick = UINT32_MAX - 20 * TICKS_PER_SECOND;
    Player *fast = sim_add(sim, &bad_link);
    Player *slow = sim_add(sim, &bad_link);
    fast->clock_rate = 1.01;
    slow->clock_rate = 0.99;
    sim_run(sim, 60);
    assert_agree(fast, slow, sim->config.first_tick, 3400);
    for (uint32_t i = 0; i < 2; i++) {
        const NetClientStats *stats = stats_of(sim->players[i]);
        assert_played_cleanly(sim->players[i]);
        cr_assert(stats->late_inputs * 40 < stats->inputs_sent && stats_mean_lead(stats) < 13,
                  "%d late, lead %g", (int)stats->late_inputs, stats_mean_lead(stats));
    }
}

static double lead_over(const Player *player, double seconds)
{
    NetClientStats before = *stats_of(player);
    sim_run(sim, seconds);
    return (double)(stats_of(player)->lead_ticks - before.lead_ticks) /
           (double)(stats_of(player)->inputs_sent - before.inputs_sent);
}

Test(timing, no_input_is_late_with_no_latency_or_with_all_of_it_one_way)
{
    const NetConditions none = {0};
    const NetConditions all = {.rtt_ms = 400};
    for (int i = 0; i < 4; i++) {
        sim_add(sim, &none);
    }
    net_sim_set_conditions(sim->players[2]->config.transport, &all, &none);
    net_sim_set_conditions(sim->players[3]->config.transport, &none, &all);
    sim_run(sim, 30);
    for (int i = 0; i < 4; i++) {
        assert_played_cleanly(sim->players[i]);
        cr_assert_eq(stats_of(sim->players[i])->late_inputs, 0);
        cr_assert_lt(stats_mean_lead(stats_of(sim->players[i])), i < 2 ? 2 : 14);
    }
}

/* Its wait for a frame creeps from nothing to a whole tick, and then drops to nothing again. */
Test(timing, none_is_late_from_a_client_that_runs_once_a_frame_at_nearly_the_tick_rate)
{
    static const double clock_rates[] = {0.992, 0.9986, 1.001, 1.008};
    for (size_t i = 0; i < 2 * COUNT_OF(clock_rates); i++) {
        Player *player = sim_add(sim, &(NetConditions){.rtt_ms = 50});
        player->clock_rate = clock_rates[i / 2];
        player->update_us = player->frame_us = i % 2 == 0 ? 16666 : 33333;
    }
    sim_run(sim, 60);
    for (uint32_t i = 0; i < sim->player_count; i++) {
        cr_assert_eq(stats_of(sim->players[i])->late_inputs, 0, "player %u", i);
    }
}

Test(timing, each_tap_of_a_flipper_fires_once_under_loss)
{
    Player *player = add_at("ridge", &(NetConditions){100, 20, 25, 10});
    player->holds_still = true;
    sim->config.live.score_limit = MAX_SCORE_LIMIT;
    sim_run(sim, 6);
    const World *world = sim_true_world(player);
    uint32_t flipper =
        table_mover_of(world->table, table_find(&world->table->spec, ELEMENT_FLIPPER, 0));
    Button button = flipper_button(mover_element(world->table, flipper));
    uint32_t fired = 0;
    for (int tick = 0; tick < 300 * 20 + 60; tick++) {
        if (tick % 20 == 0 && tick < 300 * 20) {
            input_set_button(&player->held, button, true);
            input_set_button(&player->held, button, false);
        }
        uint32_t left = world->movers[flipper].ticks;
        run_a_tick(player);
        fired += world->movers[flipper].ticks > 0 && world->movers[flipper].ticks >= left;
    }
    cr_assert_eq(fired, 300);
    cr_assert_gt(stats_of(player)->late_inputs, 0);
}

Test(timing, spikes_grow_the_margin_and_their_end_shrinks_it)
{
    const NetConditions calm = {.rtt_ms = 60};
    Player *player = sim_add(sim, &calm);
    sim_run(sim, 5);
    double calm_lead = lead_over(player, 2);
    uint64_t late_at_first = 0;
    for (int spike = 0; spike < 10; spike++) {
        net_sim_set_conditions(player->config.transport, &(NetConditions){.rtt_ms = 60 + 2 * 80},
                               &calm);
        sim_run(sim, 0.1);
        set_conditions(player->config.transport, &calm);
        sim_run(sim, 1.9);
        late_at_first = spike < 2 ? stats_of(player)->late_inputs : late_at_first;
    }
    cr_assert(late_at_first > 0 && stats_of(player)->late_inputs == late_at_first);
    assert_near(lead_over(player, 1), calm_lead + 80 / 16.7, 1);
    sim_run(sim, 8);
    assert_near(lead_over(player, 2), calm_lead, 0.5);
}

Test(timing, one_bad_uplink_harms_no_other_and_all_see_whose_it_is)
{
    const NetConditions good = {.rtt_ms = 40};
    for (int i = 0; i < 3; i++) {
        add_at("octagon", &good);
        sim_run(sim, 1);
    }
    Player *watcher = add_spectator(&good);
    net_sim_set_conditions(sim->players[1]->config.transport, &(NetConditions){400, 80, 30, 0},
                           &good);
    sim_run(sim, 40);
    const Player *others[] = {sim->players[0], sim->players[2], watcher};
    for (size_t i = 0; i < COUNT_OF(others); i++) {
        const NetQuality *links = status_of(others[i])->qualities;
        assert_near(links[1].loss_percent, 30, 8);
        assert_near(links[1].rtt_ms, 220, 1);
        cr_assert(links[0].loss_percent + links[2].loss_percent + links[0].late_percent == 0 &&
                  links[2].rtt_ms == 40);
        cr_assert(stats_of(others[i])->late_inputs == 0 &&
                  stats_mean_lead(stats_of(others[i])) < 4.5);
    }
    assert_played_cleanly(others[0]);

    net_sim_set_conditions(sim->players[1]->config.transport, &good,
                           &(NetConditions){40, 0, 15, 0});
    sim_run(sim, 20);
    assert_near(status_of(watcher)->qualities[1].loss_percent, 15, 6);
}

Test(timing, a_server_frozen_for_5_s_plays_nothing_unseen_and_throws_nobody_out)
{
    Player *pair[] = {sim_add(sim, &bad_link), sim_add(sim, &bad_link)};
    sim_run(sim, 2);
    Player *watcher = add_spectator(&bad_link);
    sim_run(sim, 4.5);
    const World *world = sim_true_world(pair[0]);
    View before;
    view_of_world(world, &before);
    cr_assert_gt(phys_length(before.balls[0].velocity), 0);
    sim->is_server_frozen = true;
    sim_run(sim, 5);
    sim->is_server_frozen = false;
    sim_run(sim, 1.2);

    for (uint32_t i = 0; i < sim->player_count; i++) {
        View shown = sim_view(sim->players[i]);
        assert_running(sim->players[i]);
        assert_near(shown.scoreboard.pause_ticks, PAUSE_TICKS - 72, 20);
        assert_near(phys_length(phys_sub(shown.balls[0].position, before.balls[0].position)), 0,
                    0.01);
    }
    cr_assert_lt(lead_over(pair[0], 0.5), 12, "it is ready before the countdown ends");
    cr_assert(world->match->lineup == before.scoreboard.lineup &&
              world->seats[1].occupant == OCCUPANT_PERSON &&
              world->seats[0].score + world->seats[1].score ==
                  before.scoreboard.seats[0].score + before.scoreboard.seats[1].score);
    sim_run(sim, 20);
    assert_played_cleanly(pair[0]);
    assert_agree(pair[1], watcher, 0, 1400);
    cr_assert(server_stats(sim->server)->stalls == 1 &&
              server_stats(sim->server)->drops.over_rate == 0);
}
