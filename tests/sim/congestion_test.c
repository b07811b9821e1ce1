/* Links of limited rate, whose queue fills in a stall. */
#include "tests/sim/fixture.h"

TestSuite(congestion, .init = open_sim, .fini = close_sim);

static NetTraffic traffic_of(const Player *player)
{
    return net_sim_traffic(player->config.transport);
}

/* Plays for this long, and returns the rate of the busier direction. */
static double measure_kbit(const Player *player, double seconds)
{
    NetTraffic before = traffic_of(player);
    sim_run(sim, seconds);
    NetTraffic after = traffic_of(player);
    int64_t bytes = max_int((int64_t)(after.sent_bytes - before.sent_bytes),
                            (int64_t)(after.offered_bytes - before.offered_bytes));
    return (double)bytes * 8 / 1000 / seconds;
}

/* Plays for 10 s. The queue must stay short, and nearly every input must come in time. */
static void assert_calm(const Player *player, int64_t longest_queue_us)
{
    const NetClientStats before = *stats_of(player);
    const char *table = status_of(player)->table->spec.name;
    for (int i = 0; i < 1000; i++) {
        sim_run(sim, 0.01);
        require(traffic_of(player).queue_us < longest_queue_us, "%s: a queue of %d ms at %d0 ms",
                table, (int)(traffic_of(player).queue_us / MS_US), i);
    }
    uint64_t late = stats_of(player)->late_inputs - before.late_inputs;
    cr_assert_lt(late, 6, "%s: %d of 600 inputs are late", table, (int)late);
    cr_assert_gt(stats_of(player)->hashes_checked, before.hashes_checked + 50);
    cr_assert_eq(stats_of(player)->desyncs, 0);
}

static Player *fill_room(const char *table, uint32_t players, const NetConditions *link)
{
    sim->config.live.score_limit = 99;
    Player *first = add_at(table, link);
    for (uint32_t i = 1; i < players; i++) {
        add_at(table, &(NetConditions){.rtt_ms = 30});
    }
    sim_run(sim, 5);
    return first;
}

static void stall_on_narrow_link(Player *player, NetConditions link, int64_t short_queue_us)
{
    link.kbit = 1.5 * measure_kbit(player, 5);
    set_conditions(player->config.transport, &link);
    sim_run(sim, 5); /* for the clock to allow for the time that a packet takes to pass */
    assert_calm(player, short_queue_us);
    net_sim_stall(player->config.transport, SECOND_US);
    sim_run(sim, 1 + 5);
    assert_calm(player, short_queue_us);
}

Test(congestion, each_mode_recovers_from_a_stall_on_a_link_of_one_and_a_half_times_its_rate,
     LONG_TEST)
{
    static const struct {
        const char *table;
        uint32_t players;
    } rooms[] = {{"classic", 2}, {"starlight", 2}, {"ridge", 2}, {"octagon", 8}};
    static const NetConditions links[] = {{0}, {.rtt_ms = 60}, {200, 10, 2}};
    for (size_t i = 0; i < COUNT_OF(rooms) * COUNT_OF(links); i++) {
        const NetConditions *link = &links[i % COUNT_OF(links)];
        size_t room = i / COUNT_OF(links);
        stall_on_narrow_link(fill_room(rooms[room].table, rooms[room].players, link), *link,
                             100 * MS_US);
        close_sim();
        open_sim();
    }
}

Test(congestion, so_does_a_spectator)
{
    const NetConditions link = {.rtt_ms = 60};
    fill_room("octagon", 8, &link);
    Player *spectator = add_spectator(&link);
    sim_run(sim, 2);
    /* At a spectator's rate, one batch of ticks and one message take 130 ms to pass. */
    stall_on_narrow_link(spectator, link, 200 * MS_US);
}

Test(congestion, a_link_below_the_usual_rate_is_still_playable, LONG_TEST)
{
    NetConditions link = {.rtt_ms = 60};
    Player *player = fill_room("octagon", 8, &link);
    link.kbit = 0.6 * measure_kbit(player, 5);
    set_conditions(player->config.transport, &link);
    sim_run(sim, 60);
    uint64_t late = stats_of(player)->late_inputs;
    int long_queues = 0;
    for (int i = 0; i < 6000; i++) {
        sim_run(sim, 0.01);
        long_queues += traffic_of(player).queue_us >= 100 * MS_US;
    }
    late = stats_of(player)->late_inputs - late;
    cr_assert(long_queues < 6000 / 10 && late < 3600 / 20, "%d long queues, %d late", long_queues,
              (int)late);
    cr_assert_eq(stats_of(player)->resumes, 0);
}

static double packets_a_second(const Player *player)
{
    uint64_t before = stats_of(player)->packets_expected;
    sim_run(sim, 20);
    return (double)(stats_of(player)->packets_expected - before) / 20;
}

Test(congestion, loss_jitter_and_a_longer_route_are_not_taken_for_a_queue)
{
    Player *player = fill_room("classic", 2, &bad_link);
    cr_assert_gt(packets_a_second(player), 59.7);
    set_conditions(player->config.transport, &(NetConditions){300, 10, 5});
    sim_run(sim, 4);
    cr_assert_gt(packets_a_second(player), 59.7);
}
