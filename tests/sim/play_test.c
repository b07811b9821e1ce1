#include "tests/sim/fixture.h"

#include <fenv.h>

TestSuite(play, .init = open_sim, .fini = close_sim);

Test(play, two_players_agree_for_a_minute_on_a_bad_link)
{
    Player *a = sim_add(sim, &bad_link);
    Player *b = sim_add(sim, &bad_link);
    sim_run(sim, 60);
    assert_played_cleanly(a);
    assert_played_cleanly(b);
    assert_agree(a, b, 0, 3400);
    const NetClientStats *stats = stats_of(a);
    cr_assert(stats->late_inputs * 200 <= stats->inputs_sent && stats_mean_lead(stats) <= 11);
    cr_assert_eq(
        net_drops_total(&server_stats(sim->server)->drops) + net_drops_total(&stats->drops), 0);
}

Test(play, any_link_leaves_the_hashes_equal)
{
    static const NetConditions links[] = {
        {0, 0, 0, 0}, {300, 0, 0, 0}, {100, 40, 25, 10}, {900, 20, 5, 0}};
    for (size_t i = 0; i < COUNT_OF(links); i++) {
        Player *pair[] = {sim_add(sim, &links[i]), sim_add(sim, &links[i])};
        for (int n = 0; n < 2; n++) {
            text_format(pair[n]->config.join.room, ROOM_CODE_SIZE, "room%zu", i);
        }
    }
    sim_run(sim, 60);
    for (uint32_t i = 0; i < sim->player_count; i++) {
        assert_played_cleanly(sim->players[i]);
        assert_agree(sim->players[i], sim->players[i ^ 1], 0, 3000);
    }
}

Test(play, a_first_guess_that_is_wrong_at_300_ms_raises_no_alarm)
{
    Player *pair[2];
    for (int i = 0; i < 2; i++) {
        pair[i] = sim_add(sim, &(NetConditions){.rtt_ms = 300});
        pair[i]->holds_still = true;
        pair[i]->held = (Input){.axis = i == 0 ? 0 : AXIS_MAX, .buttons = 3};
    }
    sim_run(sim, 4);
    cr_assert_gt(stats_of(pair[0])->rollbacks, 0);
    pair[0]->holds_still = pair[1]->holds_still = false;
    sim_run(sim, 20);
    assert_played_cleanly(pair[0]);
    assert_played_cleanly(pair[1]);
}

Test(play, four_players_agree_with_a_quarter_of_the_packets_lost_and_with_none)
{
    for (int i = 0; i < 8; i++) {
        Player *player =
            add_at("octagon", &(NetConditions){.rtt_ms = 100, .loss_percent = i < 4 ? 25 : 0});
        text_copy(player->config.join.room, ROOM_CODE_SIZE, i < 4 ? "lossy" : "clean");
    }
    sim_run(sim, 45);
    for (uint32_t i = 0; i < 8; i++) {
        assert_played_cleanly(sim->players[i]);
        assert_agree(sim->players[i], sim->players[i ^ 3], 0, 2400);
    }
}

Test(play, one_of_three_leaves_while_watched_and_all_hashes_agree)
{
    for (int i = 0; i < 3; i++) {
        add_at("octagon", &bad_link);
    }
    sim_run(sim, 3);
    Player *watcher = add_spectator(&bad_link);
    sim_run(sim, 15);
    uint32_t seat = status_of(sim->players[2])->seat;
    client_leave(sim->players[2]->client);
    sim_run(sim, 15);
    cr_assert_eq(sim_view(watcher).scoreboard.seats[seat].occupant, OCCUPANT_NOBODY);
    for (int i = 0; i < 2; i++) {
        assert_played_cleanly(sim->players[i]);
        assert_agree(sim->players[i], watcher, 0, 1700);
    }
}

Test(play, a_spectator_that_dies_or_freezes_disturbs_nobody_and_is_soon_sent_nothing)
{
    Player *pair[] = {sim_add(sim, &(NetConditions){.rtt_ms = 100}),
                      sim_add(sim, &(NetConditions){.rtt_ms = 100})};
    sim_run(sim, 2);
    Player *dead = add_spectator(&bad_link);
    Player *frozen = add_spectator(&bad_link);
    sim_run(sim, 4);
    sim_remove(dead);
    frozen->is_frozen = true;
    uint64_t before = net_sim_traffic(frozen->config.transport).offered_bytes;
    sim_run(sim, 60);
    cr_assert_lt(net_sim_traffic(frozen->config.transport).offered_bytes - before, 10000);
    cr_assert(server_stats(sim->server)->connected_members == 2 &&
              server_stats(sim->server)->held_members == 0);
    assert_played_cleanly(pair[0]);
    cr_assert_eq(stats_of(pair[0])->late_inputs + stats_of(pair[1])->late_inputs, 0);
}

static void assert_kbps(const Player *player, NetTraffic before, double most_up, double most_down)
{
    NetTraffic after = net_sim_traffic(player->config.transport);
    double up = 8e-3 * (double)(after.sent_bytes - before.sent_bytes) / 20;
    double down = 8e-3 * (double)(after.offered_bytes - before.offered_bytes) / 20;
    cr_assert(up > 1 && up <= most_up && down > 1 && down <= most_down, "%g up, %g down", up, down);
}

Test(play, the_bandwidth_stays_within_its_budget)
{
    for (int i = 0; i < 2 + MAX_SEATS; i++) {
        add_at(i < 2 ? "classic" : "octagon", &bad_link);
    }
    sim_run(sim, 3);
    Player *players[] = {sim->players[0], sim->players[2], add_spectator(&bad_link)};
    sim_run(sim, 3);
    NetTraffic before[COUNT_OF(players)];
    for (size_t i = 0; i < COUNT_OF(players); i++) {
        before[i] = net_sim_traffic(players[i]->config.transport);
    }
    sim_run(sim, 20);
    cr_assert_str_eq(status_of(players[2])->table->spec.name, "octagon");
    assert_kbps(players[0], before[0], 40, 40);
    assert_kbps(players[1], before[1], 40, 64);
    assert_kbps(players[2], before[2], 16, 16);
}

Test(play, play_goes_on_after_a_freeze_or_an_outage_on_either_side)
{
    Player *a = sim_add(sim, &bad_link);
    Player *b = sim_add(sim, &bad_link);
    sim_run(sim, 6);
    static const double lengths[] = {0.5, 1.5, 4};
    for (size_t i = 0; i < 3 * COUNT_OF(lengths); i++) {
        a->is_frozen = i % 3 == 0;
        sim->is_server_frozen = i % 3 == 1;
        set_conditions(a->config.transport, &(NetConditions){100, 10, i % 3 == 2 ? 100 : 5, 0});
        sim_run(sim, lengths[i / 3]);
        a->is_frozen = sim->is_server_frozen = false;
        set_conditions(a->config.transport, &bad_link);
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

Test(play, a_table_that_the_client_lacks_is_sent)
{
    Catalog bare = {.simulation_id = sim->catalog.simulation_id};
    Player *a = sim_add(sim, &bad_link);
    Player *b = sim_add(sim, &bad_link);
    a->config.catalog = &bare;
    sim_run(sim, 30);
    assert_played_cleanly(a);
    cr_assert(stats_of(a)->snapshot_bytes > stats_of(b)->snapshot_bytes + 100 &&
              status_of(a)->table->hash == status_of(b)->table->hash);
}

Test(play, a_driver_that_changes_the_float_mode_causes_no_desync)
{
    Player *player = sim_add(sim, &bad_link);
    sim_run(sim, 6);
    cr_assert_eq(fesetround(FE_UPWARD), 0);
    cr_assert_eq(phys_check_float_mode(), PHYS_ERROR_FLOAT_MODE);
    client_update(player->client, sim->now_us);
    cr_assert_eq(phys_check_float_mode(), PHYS_OK);
}

static double kbit_since(uint64_t bytes, uint64_t before, double seconds)
{
    return (double)(bytes - before) * 8 / 1000 / seconds;
}

Test(play, at_200_ms_and_5_percent_loss_two_need_under_34_kbit_and_eight_under_50)
{
    for (uint32_t players = 2; players <= MAX_SEATS; players += MAX_SEATS - 2) {
        for (uint32_t i = 0; i < players; i++) {
            add_at(players == 2 ? "classic" : "octagon", &(NetConditions){200, 10, 5, 0});
        }
        sim_run(sim, 5);
        NetTraffic before = net_sim_traffic(sim->players[0]->config.transport);
        sim_run(sim, 5);
        NetTraffic after = net_sim_traffic(sim->players[0]->config.transport);
        cr_assert_lt(kbit_since(after.sent_bytes, before.sent_bytes, 5), 34);
        cr_assert_lt(kbit_since(after.offered_bytes, before.offered_bytes, 5),
                     players == 2 ? 34 : 50);
        close_sim();
        open_sim();
    }
}

Test(play, a_burst_of_losses_is_made_up_for_without_waiting_for_an_acknowledgement)
{
    const NetConditions far = {.rtt_ms = 400};
    Player *player = sim_add(sim, &far);
    sim_run(sim, 5);
    for (int burst = 0; burst < 8; burst++) {
        Tick before = player->last_tick;
        net_sim_set_conditions(player->config.transport, &far, &outage);
        sim_run(sim, 4.0 / TICKS_PER_SECOND);
        set_conditions(player->config.transport, &far);
        sim_run(sim, (12.0 + 5) / TICKS_PER_SECOND); /* the way here, and up to a full packet */
        assert_near(ticks_between(before, player->last_tick), 4 + 12 + 5, 1);
        sim_run(sim, 1);
    }
}
