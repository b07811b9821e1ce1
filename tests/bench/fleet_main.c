/* What a large fleet costs its front, from the front's own code on made-up game servers: taking
 * their reports, searching them for a join, and storing their results with replays. */
#include "base/clock.h"
#include "base/log.h"
#include "base/memory.h"
#include "server/fleet/fleet_quick_match.h"
#include "server/fleet/report.h"
#include "server/storage/archive.h"
#include "tests/bench/bench_options.h"
#include "tests/storage/season.h"

#include <ftw.h>
#include <malloc.h>
#include <sodium.h>
#include <time.h>
#include <unistd.h>

enum {
    ROOMS_PER_SERVER = 250,
    PLAYERS_PER_SERVER = 2 * ROOMS_PER_SERVER,
    LONE_EVERY = 50,           /* of the rooms */
    REPLAY_BYTES = 100 * 1000, /* three minutes' */
    SEARCHES = 1000,
};

typedef struct Costs {
    double report_bytes; /* of one server */
    double report_share; /* of a core, for all of them once a second */
    double search_us;    /* of one join */
    double directory_mib;
} Costs;

static int64_t cpu_us(void)
{
    struct timespec now;
    clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &now);
    return now.tv_sec * SECOND_US + now.tv_nsec / 1000;
}

static MessageList make_report(uint32_t server)
{
    MessageList report = {0};
    for (uint32_t number = server * PLAYERS_PER_SERVER; number < (server + 1) * PLAYERS_PER_SERVER;
         number++) {
        ToFront message = {ToFront_room_tag,
                           .kind.room = {"", false, "pong", "classic", 2, {3, 5}}};
        message.kind.room.vacancies = number / 2 % LONE_EVERY == 0;
        text_format(message.kind.room.code, ROOM_CODE_SIZE, "R%06u", number);
        if (number % 2 == 0) {
            message_list_add(&report, ToFront_fields, &message);
        }
        message = (ToFront){ToFront_member_tag, .kind.member = {.host.size = 4,
                                                                .port = 50000,
                                                                .seat = number % 2,
                                                                .rtt_ms = 60,
                                                                .transport = "enet"}};
        MemberReport *member = &message.kind.member;
        memcpy(member->host.bytes, &number, sizeof number);
        text_copy(member->key, sizeof member->key, season_fingerprint(number).text);
        text_format(member->name, sizeof member->name, "Player %u", number);
        message_list_add(&report, ToFront_fields, &message);
    }
    return report;
}

/* Returns the CPU time that it took. */
static int64_t take_report(Directory *directory, const Catalog *catalog, uint32_t number,
                           Costs *costs)
{
    ServerListing listing = {.address = net_address_ipv4(number, DEFAULT_PORT)};
    text_format(listing.name, sizeof listing.name, "server-%u", number);
    directory_put(directory, &listing, SECOND_US);
    GameServer *server = directory_find_name(directory, listing.name);
    ServerState state = {
        .protocol = NET_PROTOCOL_VERSION, .max_players = MAX_PLAYERS, .has_census = true};
    MessageList report = make_report(number);
    MessageList sealed = envelope_seal(&server->keys, message_list_bytes(&report));
    costs->report_bytes = (double)sealed.size;

    int64_t started_us = cpu_us();
    ByteReader reader = {0};
    Census census = {0};
    envelope_open(&server->keys, sealed.data, sealed.size, &reader.rest);
    report_read_rest(&reader, &(ReportListener){0}, &server->last_event, &census);
    census_index(&census, catalog, &(RatingSource){0});
    directory_take_report(directory, server, &state, &census, SECOND_US);
    census_clear(&census);
    int64_t spent_us = cpu_us() - started_us;
    free(report.data);
    free(sealed.data);
    return spent_us;
}

/* All that a newcomer's quick match makes the front look through. */
static bool search(const Directory *directory, const Catalog *catalog, uint32_t number)
{
    NetFingerprint key = season_fingerprint(UINT32_MAX - number);
    uint32_t neighbours = 0;
    for (const GameServer *server = directory->servers; server != NULL; server = server->next) {
        neighbours += census_count_host(&server->census, number);
    }
    MatchRequest wanted = {&(Join){0}, &key, catalog, &(RatingSource){0}, SECOND_US};
    return directory_find_member(directory, &key).member == NULL && neighbours < MAX_PLAYERS &&
           directory_find_room(directory, "NONE").room == NULL &&
           fleet_quick_match_find(directory, &(Bookings){0}, &wanted, false).open.room != NULL;
}

static bool measure_directory(const Catalog *catalog, uint32_t players, Costs *costs)
{
    Directory directory = {0};
    size_t heap = mallinfo2().uordblks + mallinfo2().hblkhd;
    for (uint32_t i = 0; i < players / PLAYERS_PER_SERVER; i++) {
        take_report(&directory, catalog, i, costs);
        costs->report_share += (double)take_report(&directory, catalog, i, costs) / SECOND_US;
    }
    costs->directory_mib = (double)(mallinfo2().uordblks + mallinfo2().hblkhd - heap) / (1 << 20);
    bool is_right = directory_totals(&directory).players == players;
    int64_t started_us = cpu_us();
    for (uint32_t i = 0; i < SEARCHES; i++) {
        is_right &= search(&directory, catalog, i);
    }
    costs->search_us = (double)(cpu_us() - started_us) / SEARCHES;
    directory_clear(&directory);
    return is_right;
}

static void count_result(void *context, const Job *job)
{
    (void)job;
    ++*(uint32_t *)context;
}

/* It keeps a hundred on their way, as many servers would. */
static void import_results(Archive *archive, uint32_t count, const uint32_t *stored)
{
    static uint8_t replay[REPLAY_BYTES];
    randombytes_buf(replay, sizeof replay);
    uint32_t random = 1;
    for (uint32_t sent = 0; *stored < count; clock_sleep_us(2 * MS_US)) {
        for (; sent < count && sent < *stored + 100; sent++) {
            ResultReport report = {sent * UINT64_C(0x9E3779B97F4A7C15), "ROOM",
                                   .result = season_random_match(&random, count)};
            text_format(report.replay, sizeof report.replay, "%u.carom", sent);
            archive_import(archive, &(NetFingerprint){0}, &report, (Bytes){replay, sizeof replay});
        }
        archive_report(archive, NULL);
    }
}

static bool measure_results(const Catalog *catalog, const char *folder, uint32_t count,
                            double *per_second, double *cpu_ms, Error *error)
{
    uint32_t stored = 0;
    Path database;
    ReplayFolderConfig replays = {.quota_bytes = 64 << 20};
    path_join(&database, folder, "carom.db", error);
    path_join(&replays.folder, folder, "replays", error);
    Archive *archive = archive_open(
        &(ArchiveConfig){catalog, database.text, KEEP_RESULTS, &replays, {&stored, count_result}},
        error);
    bool is_started = archive != NULL && archive_start(archive, NULL, error);
    if (is_started) {
        int64_t started_us = clock_now_us();
        int64_t started_cpu_us = cpu_us();
        import_results(archive, count, &stored);
        *per_second = (double)count * SECOND_US / (double)(clock_now_us() - started_us);
        *cpu_ms = (double)(cpu_us() - started_cpu_us) / MS_US / count;
        archive_stop(archive, 10 * SECOND_US);
    }
    archive_free(archive);
    return is_started;
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *walk)
{
    (void)status;
    (void)kind;
    (void)walk;
    return remove(path);
}

static bool print_directory(const Catalog *catalog, uint32_t players, bool as_json, Error *error)
{
    Costs costs = {0};
    if (!measure_directory(catalog, players, &costs)) {
        return fail(error, "the directory does not have what was reported");
    }
    printf(as_json ? "{\"players\": %u, \"report_bytes\": %.0f, \"report_percent\": %.1f, "
                     "\"search_us\": %.1f, \"directory_mib\": %.1f}\n"
                   : "%u players: a report has %.0f bytes, and all take %.1f%% of a core; a join's "
                     "search takes %.1f µs; the directory has %.1f MiB\n",
           players, costs.report_bytes, 100 * costs.report_share, costs.search_us,
           costs.directory_mib);
    return true;
}

static bool print_results(const Catalog *catalog, uint32_t count, bool as_json, Error *error)
{
    char folder[] = "/var/tmp/carom-fleet-XXXXXX";
    double per_second = 0;
    double cpu_ms = 0;
    if (mkdtemp(folder) == NULL) {
        return fail_on(error, "create", folder);
    }
    bool is_done = measure_results(catalog, folder, count, &per_second, &cpu_ms, error);
    nftw(folder, remove_entry, 4, FTW_DEPTH | FTW_PHYS);
    if (is_done) {
        printf(as_json ? "{\"results_per_s\": %.0f, \"result_cpu_ms\": %.2f}\n"
                       : "Results with their replays: %.0f a second, at %.2f ms of CPU each\n",
               per_second, cpu_ms);
    }
    return is_done;
}

int main(int argc, char **argv)
{
    BenchOptions options =
        bench_options_read("fleet", "fewer players and results", NULL, argc, argv);
    Catalog catalog;
    Error error;
    catalog_open(&catalog);
    bool is_done =
        print_directory(&catalog, 10000, options.as_json, &error) &&
        (options.is_quick || print_directory(&catalog, 100000, options.as_json, &error)) &&
        print_results(&catalog, options.is_quick ? 200 : 20000, options.as_json, &error);
    if (!is_done) {
        log_error("%s", error.text);
    }
    catalog_close(&catalog);
    return is_done ? EXIT_OK : EXIT_FAILURE;
}
