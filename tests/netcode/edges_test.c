/* The library at the limits that its header promises. */
#include "tests/netcode/fixture.h"

TestSuite(edges, .init = open_bed, .fini = close_bed);

static double late_share(const TestClient *client)
{
    return (double)test_stats(client)->late_inputs / (double)test_stats(client)->inputs_sent;
}

static double lead_ms(const TestClient *client)
{
    const NetClientStats *stats = test_stats(client);
    return 1000 * (double)stats->lead_ticks / (double)stats->inputs_sent /
           bed.game.ticks_per_second;
}

Test(edges, each_tick_rate_plays_joins_late_repairs_and_resumes_over_a_lossy_link)
{
    static const uint32_t rates[] = {10, 11, 30, 62, 63, 64, 127, 144, 240};
    for (size_t i = 0; i < COUNT_OF(rates); i++) {
        reopen_bed(rates[i], small, 2);
        bed.start.tick = UINT32_MAX - 5 * rates[i];
        TestClient *first = testbed_add(&bed, lossy);
        TestClient *second = testbed_add(&bed, lossy);
        testbed_run(&bed, 20);
        TestClient *spectator = testbed_add(&bed, lossy);
        net_client_corrupt(first->net, synthetic_corrupt, NULL);
        testbed_run(&bed, 20);
        assert_near(true_state()->steps, 40 * rates[i], 1 + rates[i] / 100.0);
        cr_assert(late_share(second) < 0.02 && lead_ms(second) < 160 + 3000.0 / rates[i] &&
                      test_stats(second)->rollbacks > 4ULL * rates[i],
                  "at %u a second: %g late, %g ms ahead", rates[i], late_share(second),
                  lead_ms(second));
        cr_assert(test_status(spectator)->slot == NET_NO_SLOT && first->desync.is_compared);

        second->is_frozen = true;
        testbed_run(&bed, 8);
        second->is_frozen = false;
        testbed_run(&bed, 5);
        assert_in_sync(first, bed.room, 1);
        assert_in_sync(second, bed.room, 0);
        assert_in_sync(spectator, bed.room, 0);
        cr_assert(true_state()->joins == 2 && true_state()->presence.away == 0);
    }
}

static void play_full_room(uint32_t ticks_per_second, uint32_t hold_ticks, double seconds)
{
    reopen_bed(ticks_per_second, (SyntheticLevel){256, NET_MAX_INPUT_SIZE}, NET_MAX_SLOTS);
    bed.step_us = 2000;
    for (uint32_t i = 0; i <= NET_MAX_SLOTS; i++) {
        testbed_add(&bed, lossy)->hold_ticks = hold_ticks;
    }
    testbed_run(&bed, 2);
    uint64_t late_at_first = net_server_stats(bed.server)->late_inputs;
    testbed_run(&bed, seconds);
    double late = (double)(net_server_stats(bed.server)->late_inputs - late_at_first);
    cr_assert_lt(late, 0.01 * NET_MAX_SLOTS * ticks_per_second * seconds, "%g were late", late);
    cr_assert(true_state()->presence.occupied == UINT32_MAX && true_state()->presence.away == 0);
    for (const TestClient *client = bed.clients; client < bed.clients + bed.client_count;
         client++) {
        assert_in_sync(client, bed.room, 0);
        require(test_stats(client)->resumes == 0, "a resume");
    }
}

Test(edges, thirty_two_players_with_64_byte_inputs)
{
    play_full_room(60, 20, 4);
}

Test(edges, and_with_every_input_byte_changing_at_every_tick_at_either_end_of_the_rates)
{
    play_full_room(10, 1, 20);
    play_full_room(240, 1, 2);
}

Test(edges, a_late_join_and_a_repair_of_1_mib_over_a_lossy_link_disturb_nobody_else)
{
    reopen_bed(60, (SyntheticLevel){1 << 20, 4}, 4);
    bed.game.save_interval = 4;
    TestClient *others[] = {testbed_add(&bed, calm), testbed_add(&bed, calm)};
    testbed_run(&bed, 3);
    const NetClientStats before[] = {*test_stats(others[0]), *test_stats(others[1])};
    uint32_t steps = true_state()->steps;

    TestClient *late = testbed_add(&bed, lossy);
    run_until(is_running(late), 10);
    cr_assert_geq(test_stats(late)->snapshot_bytes, 1000000);
    testbed_run(&bed, 1);
    net_client_corrupt(late->net, synthetic_corrupt, NULL);
    run_until(test_stats(late)->repairs == 1, 10);
    testbed_run(&bed, 1);
    assert_in_sync(late, bed.room, 1);
    cr_assert_eq(late->desync.offset, offsetof(SyntheticState, mix));

    steps = true_state()->steps - steps;
    for (size_t i = 0; i < COUNT_OF(others); i++) {
        const NetClientStats *stats = test_stats(others[i]);
        assert_in_sync(others[i], bed.room, 0);
        assert_near(stats->inputs_sent - before[i].inputs_sent, steps, 2);
        cr_assert(stats->late_inputs == before[i].late_inputs && stats->resumes == 0);
        cr_assert_lt(net_sim_traffic(others[i]->def.transport).offered_bytes, 1300000,
                     "it was sent more than its own first snapshot");
    }
    cr_assert_eq(true_state()->interruptions, 0);
}

Test(edges, a_state_and_a_level_of_4_mib_each_arrive_over_a_lossy_link)
{
    static uint8_t level[NET_MAX_LEVEL_SIZE];
    reopen_bed(30, (SyntheticLevel){NET_MAX_STATE_SIZE, 1}, 1);
    memcpy(level, &bed.level, sizeof bed.level);
    bed.start.level = (NetLevel){1, level, sizeof level};
    bed.game.save_interval = 30;
    TestClient *client = testbed_add(&bed, lossy);
    run_until(is_running(client), 30);
    testbed_run(&bed, 4);
    assert_in_sync(client, bed.room, 0);
}

typedef struct Peaks {
    double server, client;
} Peaks;

static Peaks peak_bytes_with(uint32_t state_size, uint32_t save_interval)
{
    reopen_bed(60, (SyntheticLevel){state_size, 2}, 2);
    bed.game.save_interval = save_interval;
    TestClient *client = testbed_add(&bed, calm);
    testbed_add(&bed, calm);
    testbed_run(&bed, 6);
    assert_in_sync(client, bed.room, 0);
    return (Peaks){(double)bed.heap.peak_bytes, (double)client->heap.peak_bytes};
}

Test(edges, memory_grows_at_most_linearly_with_the_state_and_shrinks_with_the_save_interval)
{
    const Peaks peaks[] = {peak_bytes_with(64 << 10, 1), peak_bytes_with(128 << 10, 1),
                           peak_bytes_with(256 << 10, 1)};
    cr_assert_leq((peaks[2].server - peaks[1].server) / (peaks[1].server - peaks[0].server), 2.1);
    cr_assert_leq((peaks[2].client - peaks[1].client) / (peaks[1].client - peaks[0].client), 2.1);
    cr_assert_lt(peak_bytes_with(256 << 10, 10).client, peaks[2].client * 0.7);
}

Test(edges, a_game_with_its_own_saving_plays_and_is_repaired_at_each_save_interval)
{
    static const uint32_t intervals[] = {1, 2, 7, 60};
    for (size_t i = 0; i < COUNT_OF(intervals); i++) {
        reopen_bed(60, small, 2);
        synthetic_use_own_saving(&bed.game);
        bed.game.save_interval = intervals[i];
        bed.start.tick = UINT32_MAX - 200;
        TestClient *pair[] = {testbed_add(&bed, lossy), testbed_add(&bed, lossy)};
        testbed_run(&bed, 5);
        net_client_corrupt(pair[0]->net, synthetic_corrupt, NULL);
        testbed_run(&bed, 5);
        assert_in_sync(pair[0], bed.room, 1);
        assert_in_sync(pair[1], bed.room, 0);
    }
}
