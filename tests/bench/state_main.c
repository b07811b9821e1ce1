/* The netcode library's time and memory against the size of a game's state. */
#include "base/clock.h"
#include "base/log.h"
#include "base/memory.h"
#include "tests/bench/bench_options.h"
#include "tests/netcode/testbed.h"

#include <jansson.h>

enum { TICKS_PER_SECOND = 60, WARM_UP_SECONDS = 3, MAX_JOIN_SECONDS = 60 };

typedef struct Costs {
    double server_us, client_us; /* for each tick */
    double server_mib, client_mib;
    double join_seconds; /* of virtual time */
} Costs;

static const NetConditions lossy = {.rtt_ms = 100, .jitter_ms = 10, .loss_percent = 5};

static void await_join(Testbed *testbed, const TestClient *client)
{
    for (int tenth = 0; client->net == NULL || test_status(client)->phase != NET_PHASE_RUNNING;
         tenth++) {
        if (tenth == 10 * MAX_JOIN_SECONDS) {
            log_error("a client did not join: %s", test_status(client)->failure.text);
            exit(EXIT_FAILED);
        }
        testbed_run(testbed, 0.1);
    }
}

/* Like testbed_run, for a testbed that has started, and times the server and the first client. */
static void time_updates(Testbed *testbed, int seconds, Costs *costs)
{
    double ticks = seconds * TICKS_PER_SECOND;
    for (int64_t end_us = testbed->now_us + seconds * SECOND_US; testbed->now_us < end_us;) {
        testbed->now_us += 4 * MS_US;
        net_sim_set_time(testbed->network, testbed->now_us);
        int64_t started_us = clock_now_us();
        net_server_update(testbed->server, testbed->now_us);
        int64_t served_us = clock_now_us();
        net_client_update(testbed->clients[0].net, testbed->now_us);
        costs->server_us += (double)(served_us - started_us) / ticks;
        costs->client_us += (double)(clock_now_us() - served_us) / ticks;
        net_client_update(testbed->clients[1].net, testbed->now_us);
    }
}

static Costs measure(uint32_t state_kib, uint32_t save_interval, int seconds)
{
    static Testbed testbed;
    testbed_open(&testbed, TICKS_PER_SECOND, (SyntheticLevel){state_kib * 1024, 4}, 2);
    testbed.game.save_interval = save_interval;
    await_join(&testbed, testbed_add(&testbed, lossy));
    TestClient *late = testbed_add(&testbed, lossy);
    await_join(&testbed, late);
    testbed_run(&testbed, WARM_UP_SECONDS);
    Costs costs = {.join_seconds = (double)test_stats(late)->join_us / SECOND_US};
    time_updates(&testbed, seconds, &costs);
    if (!testbed_agrees(late, testbed.room) || test_stats(late)->rollbacks == 0) {
        log_error("the clients did not play in sync");
        exit(EXIT_FAILED);
    }
    costs.server_mib = (double)testbed.heap.peak_bytes / (1 << 20);
    costs.client_mib = (double)testbed.clients[0].heap.peak_bytes / (1 << 20);
    testbed_close(&testbed);
    return costs;
}

static void print_row(uint32_t state_kib, uint32_t save_interval, Costs costs, bool as_json)
{
    if (!as_json) {
        printf("| %4u | %u | %4.0f | %4.0f | %4.1f | %5.1f | %4.1f |\n", state_kib, save_interval,
               costs.server_us, costs.client_us, costs.server_mib, costs.client_mib,
               costs.join_seconds);
        return;
    }
    json_t *json = must_have(json_pack(
        "{si si sf sf sf sf sf}", "state_kib", (int)state_kib, "save_interval", (int)save_interval,
        "server_us", costs.server_us, "client_us", costs.client_us, "server_mib", costs.server_mib,
        "client_mib", costs.client_mib, "join_seconds", costs.join_seconds));
    json_dumpf(json, stdout, JSON_REAL_PRECISION(4));
    putchar('\n');
    json_decref(json);
}

int main(int argc, char **argv)
{
    BenchOptions options =
        bench_options_read("state", "states up to 256 KiB, for 2 s each", NULL, argc, argv);
    if (!options.as_json) {
        puts("| State, KiB | Save interval | Server, µs a tick | Client, µs a tick | Server, MiB "
             "| Client, MiB | Join, s |\n|--:|--:|--:|--:|--:|--:|--:|");
    }
    for (uint32_t interval = 1; interval <= 8; interval *= 8) {
        for (uint32_t kib = 16; kib <= (options.is_quick ? 256 : NET_MAX_STATE_SIZE / 1024);
             kib *= 4) {
            print_row(kib, interval, measure(kib, interval, options.is_quick ? 2 : 30),
                      options.as_json);
        }
    }
    return EXIT_OK;
}
