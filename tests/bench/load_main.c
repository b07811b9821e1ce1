/* carom-server on one core, beside two bare ENet servers with the same traffic, in turns. */
#include "base/files.h"
#include "base/log.h"
#include "base/memory.h"
#include "base/scalar.h"
#include "tests/bench/bench_options.h"
#include "tests/bench/load.h"
#include "tests/bench/load_process.h"

#include <ftw.h>
#include <jansson.h>
#include <sys/resource.h>

static char folder[] = "/tmp/carom-load-XXXXXX";

static int remove_one(const char *path, const struct stat *status, int kind, struct FTW *walk)
{
    (void)status;
    (void)kind;
    (void)walk;
    return remove(path);
}

static void remove_folder(void)
{
    nftw(folder, remove_one, 8, FTW_DEPTH | FTW_PHYS);
}

static void print_json(const char *server, uint32_t players, const Usage *u, bool is_ours)
{
    json_t *json = must_have(json_pack("{ss si sf sf sf sf sf}", "server", server, "players",
                                       players, "cpu_share", u->cpu_seconds / u->seconds,
                                       "late_tick_share", u->late_ticks / u->ticks, "rss_mib",
                                       u->peak_mib, "packets_in_per_s", u->packets_up / u->seconds,
                                       "packets_out_per_s", u->packets_down / u->seconds));
    if (is_ours) {
        json_object_update_new(
            json,
            json_pack("{sf sf sf sI sI sI}", "tick_share", u->tick_seconds / u->seconds,
                      "writer_share", u->writer_seconds / u->seconds, "late_input_share",
                      u->late_inputs / u->inputs, "desyncs", (json_int_t)u->desyncs, "rollbacks",
                      (json_int_t)u->rollbacks, "resumes", (json_int_t)u->resumes));
    }
    json_dumpf(json, stdout, JSON_REAL_PRECISION(5));
    putchar('\n');
    json_decref(json);
}

static double share_of(const Usage *usage)
{
    return usage->cpu_seconds / usage->seconds;
}

static void print_row(const char *server, uint32_t players, const Usage *u, const Usage *ours)
{
    printf("| %4u | %-17s | %4.1f%% | %.2f | %.2f%% | %.0f, %.0f | %3.0f |\n", players, server,
           100 * share_of(u), share_of(ours) / share_of(u), 100 * u->late_ticks / u->ticks,
           u->packets_up / u->seconds, u->packets_down / u->seconds, u->peak_mib);
}

/* In turns, since a shared machine's speed drifts. */
static void compare(const Round *round, int rounds, bool as_json)
{
    static const char *const servers[] = {"carom", "bare-enet", "bare-enet-batched"};
    Usage usages[COUNT_OF(servers)] = {0};
    const Usage *ours = &usages[0];
    for (int i = 0; i < rounds; i++) {
        Traffic traffic = load_carom(round, &usages[0]);
        load_bare(round, BARE_PROGRAM, &traffic, &usages[1]);
        load_bare(round, BATCHED_PROGRAM, &traffic, &usages[2]);
    }
    for (size_t i = 0; i < COUNT_OF(servers); i++) {
        if (as_json) {
            print_json(servers[i], round->players, &usages[i], i == 0);
        } else {
            print_row(servers[i], round->players, &usages[i], ours);
        }
    }
    if (!as_json) {
        printf("Carom's writer thread %.1f%%, late inputs %.2f%%, desyncs %.0f, resumes %.0f\n",
               100 * ours->writer_seconds / ours->seconds, 100 * ours->late_inputs / ours->inputs,
               ours->desyncs, ours->resumes);
    }
    fflush(stdout);
}

static void print_transport(const char *transport, uint32_t players, const Usage *u,
                            const Usage *native, bool as_json)
{
    double ratio = share_of(u) / share_of(native);
    printf(as_json ? "{\"transport\": \"%s\", \"players\": %u, \"tick_percent\": %.1f, "
                     "\"gateway_percent\": %.1f, \"writer_percent\": %.1f, \"ratio\": %.2f, "
                     "\"rss_mib\": %.0f, \"late_tick_percent\": %.2f, \"late_input_percent\": "
                     "%.2f, \"desyncs\": %.0f, \"packets_per_s\": %.0f}\n"
                   : "| %s | %u | %.1f%% | %.1f%% | %.1f%% | %.2f | %.0f | %.2f%% | %.2f%% | %.0f "
                     "| %.0f |\n",
           transport, players, 100 * u->tick_seconds / u->seconds,
           100 * u->gateway_seconds / u->seconds, 100 * u->writer_seconds / u->seconds, ratio,
           u->peak_mib, 100 * u->late_ticks / u->ticks, 100 * u->late_inputs / u->inputs,
           u->desyncs, (u->packets_up + u->packets_down) / u->seconds);
}

/* The same players on each transport in turn. The page that the server needs is an empty one. */
static void compare_transports(Round round, int rounds, bool as_json)
{
    static const char *const transports[] = {"enet", "webrtc", "websocket"};
    Usage usages[COUNT_OF(transports)] = {0};
    Path version;
    Error error;
    if (!path_join(&version, folder, "version", &error) ||
        !file_write_text(version.text, "0", FILE_REPLACE, &error)) {
        load_fail(error.text);
    }
    for (size_t i = 0; i < rounds * COUNT_OF(transports); i++) {
        round.transport = transports[i % COUNT_OF(transports)];
        load_carom(&round, &usages[i % COUNT_OF(transports)]);
    }
    if (!as_json) {
        puts("| Transport | Players | Tick thread | Gateway | Writer | Ratio | MiB | Late ticks | "
             "Late inputs | Desyncs | Packets a second "
             "|\n|---|--:|--:|--:|--:|--:|--:|--:|--:|--:|--:|");
    }
    for (size_t i = 0; i < COUNT_OF(transports); i++) {
        print_transport(transports[i], round.players, &usages[i], &usages[0], as_json);
    }
}

int main(int argc, char **argv)
{
    bool has_browsers = false;
    int64_t players = 0;
    const Option own[] = {
        {"browsers", .help = "instead, 200 browsers beside 200 native players",
         .flag = &has_browsers},
        {"players", "N", "this many, instead of 100 and then 1,000", .integer = &players, .low = 2,
         .high = 4000},
        {0},
    };
    BenchOptions options =
        bench_options_read("load", "one short round, to end within 40 s", own, argc, argv);
    log_start("bench-load", LOG_INFO);
    struct rlimit files;
    getrlimit(RLIMIT_NOFILE, &files);
    files.rlim_cur = files.rlim_max;
    if (setrlimit(RLIMIT_NOFILE, &files) != 0 || mkdtemp(folder) == NULL ||
        atexit(remove_folder) != 0) {
        load_fail("cannot make a folder in /tmp, or have enough sockets");
    }
    if (has_browsers) {
        compare_transports(
            (Round){folder, players > 0 ? (uint32_t)players : 200, options.is_quick ? 3 : 10},
            options.is_quick ? 1 : 3, options.as_json);
        return EXIT_OK;
    }
    if (!options.as_json) {
        puts(
            "| Players | Server | CPU | Carom's, as a multiple | Late ticks | Packets a second in, "
            "out | MiB |\n"
            "|--:|---|--:|--:|--:|--:|--:|");
    }
    for (uint32_t count = players > 0 ? (uint32_t)players : 100; count > 0;
         count = players == 0 && count == 100 ? 1000 : 0) {
        compare(&(Round){folder, count,
                         options.is_quick ? 3
                         : count > 100    ? 15
                                          : 5},
                options.is_quick ? 1 : 3, options.as_json);
    }
    return EXIT_OK;
}
