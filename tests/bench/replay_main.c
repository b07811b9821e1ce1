/* The size of three minutes of each table's replay, and the time to open it and to seek in it. */
#include "base/log.h"
#include "base/memory.h"
#include "client/present/playback.h"
#include "tests/bench/bench_options.h"
#include "tests/storage/replay_fixture.h"

#include <jansson.h>

enum { SECONDS = 180, SEEKS = 2000 };

typedef struct Timing {
    double open_ms, mean_seek_ms, worst_seek_ms;
} Timing;

static double ms_since(int64_t started_us)
{
    return (double)(clock_now_us() - started_us) / MS_US;
}

/* A seek is to a random place between two ticks, and includes making the frame. */
static void time_seeks(Replay *replay, Timing *timing)
{
    Playback playback = playback_start(replay);
    uint32_t random = 1;
    for (int i = 0; i < SEEKS; i++) {
        Frame frame;
        int64_t started_us = clock_now_us();
        playback_seek(&playback, random_below(&random, replay->tick_count) + 0.5);
        playback_frame(&playback, &frame);
        double ms = ms_since(started_us);
        timing->mean_seek_ms += ms / SEEKS;
        timing->worst_seek_ms = ms > timing->worst_seek_ms ? ms : timing->worst_seek_ms;
    }
}

static void measure(const char *table, uint32_t seeds, bool as_json)
{
    ByteWriter largest = {0};
    for (uint32_t seed = 1; seed <= seeds; seed++) {
        ByteWriter file = record_match(table, seed, MAX_SCORE_LIMIT, SECONDS);
        free(file.size > largest.size ? largest.data : file.data);
        largest = file.size > largest.size ? file : largest;
    }
    int64_t started_us = clock_now_us();
    Replay *replay = must_have(replay_load(written_bytes(&largest), &(Error){0}));
    Timing timing = {ms_since(started_us)};
    time_seeks(replay, &timing);
    if (as_json) {
        json_t *json = must_have(
            json_pack("{ss si si sf sf sf}", "table", table, "ticks", (int)replay->tick_count,
                      "bytes", (int)largest.size, "open_ms", timing.open_ms, "mean_seek_ms",
                      timing.mean_seek_ms, "worst_seek_ms", timing.worst_seek_ms));
        json_dumpf(json, stdout, JSON_REAL_PRECISION(4));
        putchar('\n');
        json_decref(json);
    } else {
        printf("| %-9s | %s | %5.1f | %4.1f | %.2f | %.2f |\n", table,
               play_time_text(replay->tick_count).text, (double)largest.size / 1000, timing.open_ms,
               timing.mean_seek_ms, timing.worst_seek_ms);
    }
    replay_free(replay);
    free(largest.data);
}

int main(int argc, char **argv)
{
    BenchOptions options = bench_options_read(
        "replay", "one match a table, and not the largest of ten", NULL, argc, argv);
    if (!options.as_json) {
        puts("| Table | Length | KB | Open, ms | Mean seek, ms | Worst seek, ms "
             "|\n|---|--:|--:|--:|--:|--:|");
    }
    Catalog catalog;
    catalog_open(&catalog);
    for (uint32_t i = 0; i < catalog.count; i++) {
        measure(catalog.tables[i]->spec.name, options.is_quick ? 1 : 10, options.as_json);
    }
    catalog_close(&catalog);
    return EXIT_OK;
}
