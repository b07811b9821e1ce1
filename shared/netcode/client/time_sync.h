/* The client's clock: when each tick is due.
 *
 * It is steered by deadlines: facts such as "tick 500 had to be sent by this time", in local time.
 * They do not depend on how the clock was set, so steering cannot feed back on itself, and they
 * hold whatever the route, where half a round trip would not. The clock runs a little fast or slow
 * to meet nearly all recent deadlines. It never runs backwards. */
#pragma once

#include "proto/common/game_spec.h"

enum { TIME_SYNC_SAMPLES = 256 };

typedef enum SyncRole {
    SYNC_PLAYER,    /* a tick must be sent by its deadline */
    SYNC_SPECTATOR, /* a tick cannot be shown before its deadline */
} SyncRole;

typedef struct TimeSync {
    const GameSpec *game;
    SyncRole role;
    NetTick anchor;
    int64_t epoch_us;  /* when `anchor` is due */
    int64_t target_us; /* where the epoch is being steered */
    int64_t steered_us;
    int64_t longest_frame_us; /* between steerings, of late: a due tick may wait this long */
    bool is_waiting;          /* the clock stands still, having got far ahead */
    /* For each deadline the epoch that just meets it, negated for a spectator: lower is harder. */
    int64_t samples[TIME_SYNC_SAMPLES];
    uint32_t sample_count;
} TimeSync;

typedef struct SyncTime {
    NetTick tick;
    float fraction; /* of the way to the next */
} SyncTime;

/* `tick` is due at `due_us`, until deadlines say otherwise. */
void time_sync_start(TimeSync *sync, const GameSpec *game, SyncRole role, NetTick tick,
                     int64_t due_us, int64_t now_us);

void time_sync_observe(TimeSync *sync, NetTick tick, int64_t deadline_us);

/* Moves the clock towards its target. Call it once a frame. */
void time_sync_steer(TimeSync *sync, int64_t now_us);

/* Keeps the clock from running on past a tick that the client cannot go beyond. */
void time_sync_hold(TimeSync *sync, NetTick tick, int64_t now_us);

int64_t time_sync_due_us(const TimeSync *sync, NetTick tick);

/* The newest tick that is due. */
SyncTime time_sync_now(const TimeSync *sync, int64_t now_us);
