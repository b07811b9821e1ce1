/* A testbed for each test, and what most of them assert. */
#pragma once

#include "tests/netcode/testbed.h"
#include "tests/unit/check.h"

static Testbed bed;

static const NetConditions calm = {.rtt_ms = 60};
static const NetConditions lossy = {.rtt_ms = 100, .jitter_ms = 10, .loss_percent = 5};
static const SyntheticLevel small = {256, 2};

static inline void open_bed(void)
{
    testbed_open(&bed, 60, small, 4);
}

/* The library must have given back all of its memory. */
static inline void close_bed(void)
{
    testbed_close(&bed);
    size_t leaked = bed.heap.bytes;
    for (uint32_t i = 0; i < bed.client_count; i++) {
        leaked += bed.clients[i].heap.bytes;
    }
    require(leaked == 0, "%zu bytes were not released", leaked);
}

static inline void reopen_bed(uint32_t ticks_per_second, SyntheticLevel level, uint32_t slot_count)
{
    close_bed();
    testbed_open(&bed, ticks_per_second, level, slot_count);
}

#define run_until(condition, most_seconds)                                                         \
    for (int64_t end_us = bed.now_us + (int64_t)((most_seconds)*1e6); !(condition);                \
         testbed_run(&bed, 0.001)) {                                                               \
        require(bed.now_us < end_us, "after %g s, still not %s", (double)(most_seconds),           \
                #condition);                                                                       \
    }

static inline bool is_running(const TestClient *client)
{
    return client->net != NULL && test_status(client)->phase == NET_PHASE_RUNNING;
}

static inline const SyntheticState *true_state(void)
{
    return net_room_state(bed.room);
}

/* It is in the room, has the room's state, and has had only these desyncs. */
static inline void assert_in_sync(const TestClient *client, const NetRoom *room, uint64_t desyncs)
{
    const NetClientStats *stats = test_stats(client);
    require(is_running(client), "%s", test_status(client)->failure.text);
    require(testbed_agrees(client, room) && stats->hashes_checked > 0, "another state");
    require(stats->desyncs == desyncs && stats->repairs == desyncs, "%d desyncs and %d repairs",
            (int)stats->desyncs, (int)stats->repairs);
}

static inline void assert_failure(const NetFailure *failure, NetError error, const char *text)
{
    cr_assert_eq(failure->error, error, "%s: %s", net_error_name(failure->error), failure->text);
    assert_contains(failure->text, text);
}
