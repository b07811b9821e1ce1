#include "netcode/client/time_sync.h"

#include "base/scalar.h"

enum {
    /* The deadlines of about this long count. A spectator gets one with each batch of ticks. */
    WINDOW_MS = 4267,
    /* The hardest deadline in the window is missed, so the window must hold many. */
    MIN_SAMPLES = 128,
    WINDOW_PARTS = 8,
    SPECTATOR_SAMPLES = 48,
    RETARGET_SAMPLES = 4,
    /* Falling behind makes inputs late, while running ahead only deepens rollbacks. */
    SPEED_UP_PERCENT = 8,
    SLOW_DOWN_PERCENT = 3,
    JUMP_MS = 100,  /* a clock that is further behind its target jumps there */
    PAUSE_MS = 250, /* one that is further ahead stands still */
};

#define SAFETY_US (5 * MS_US)
/* Jitter alone moves the easiest deadline by less than this across the window. */
#define MIN_DRIFT_US (25 * MS_US)
#define LONGEST_FRAME_US (40 * MS_US)
/* Deadlines this much harder than recent ones come from an outage, which no margin would cover. */
#define MAX_MARGIN_US (250 * MS_US)

static int64_t whole_ticks_us(const TimeSync *sync, uint32_t ms)
{
    return game_ticks_in_ms(sync->game, ms) * sync->game->tick_us;
}

static int64_t sign_of(const TimeSync *sync)
{
    return sync->role == SYNC_PLAYER ? 1 : -1;
}

static int64_t since_anchor_us(const TimeSync *sync, NetTick tick)
{
    return tick_distance(sync->anchor, tick) * sync->game->tick_us;
}

void time_sync_start(TimeSync *sync, const GameSpec *game, SyncRole role, NetTick tick,
                     int64_t due_us, int64_t now_us)
{
    *sync = (TimeSync){.game = game,
                       .role = role,
                       .anchor = tick,
                       .epoch_us = due_us,
                       .target_us = due_us,
                       .steered_us = now_us};
}

static uint32_t window_samples(const TimeSync *sync)
{
    return sync->role == SYNC_PLAYER ? (uint32_t)clamp_int(game_ticks_in_ms(sync->game, WINDOW_MS),
                                                           MIN_SAMPLES, TIME_SYNC_SAMPLES)
                                     : SPECTATOR_SAMPLES;
}

static int64_t sample_at(const TimeSync *sync, uint32_t age)
{
    return sync->samples[(sync->sample_count - 1 - age) % TIME_SYNC_SAMPLES];
}

/* The easiest deadline in one of the window's parts, newest part first. It is that of a packet that
 * met no loss and the least jitter. */
static int64_t easiest_in_part(const TimeSync *sync, uint32_t part)
{
    uint32_t length = window_samples(sync) / WINDOW_PARTS;
    int64_t easiest = INT64_MIN;
    for (uint32_t age = part * length; age < (part + 1) * length && age < sync->sample_count;
         age++) {
        easiest = max_int(easiest, sample_at(sync, age));
    }
    return easiest;
}

/* How much harder the deadlines have become since each part of the window. With a slow clock or a
 * slowing route, an old deadline says too little of the margin that loss needs now. */
static void measure_drift(const TimeSync *sync, int64_t drift_us[WINDOW_PARTS])
{
    int64_t newest = easiest_in_part(sync, 0);
    if (sync->role != SYNC_PLAYER || sync->sample_count < window_samples(sync) ||
        easiest_in_part(sync, WINDOW_PARTS - 1) - newest < MIN_DRIFT_US) {
        return;
    }
    /* The next newer part counts too, or a sudden change of route would be allowed for twice. */
    for (uint32_t part = 1; part < WINDOW_PARTS; part++) {
        int64_t easiest = min_int(easiest_in_part(sync, part), easiest_in_part(sync, part - 1));
        drift_us[part] = max_int(easiest - newest, 0);
    }
}

/* Meets every deadline in the window but the one hardest. */
static int64_t choose_target(const TimeSync *sync)
{
    int64_t drift_us[WINDOW_PARTS] = {0};
    measure_drift(sync, drift_us);
    int64_t hardest = INT64_MAX;
    int64_t second = INT64_MAX;
    uint32_t window = window_samples(sync);
    uint32_t count = (uint32_t)min_int(sync->sample_count, window);
    for (uint32_t age = 0; age < count; age++) {
        int64_t sample = sample_at(sync, age) - drift_us[age * WINDOW_PARTS / window];
        second = min_int(second, max_int(hardest, sample));
        hardest = min_int(hardest, sample);
    }
    int64_t easiest_recent = easiest_in_part(sync, 0);
    /* A few samples have probably met no loss yet. */
    int64_t safety_us = SAFETY_US + (count < window / 4 ? sync->game->tick_us : 0);
    safety_us += sync->role == SYNC_PLAYER ? sync->longest_frame_us : 0;
    return sign_of(sync) * (max_int(second, easiest_recent - MAX_MARGIN_US) - safety_us);
}

void time_sync_observe(TimeSync *sync, NetTick tick, int64_t deadline_us)
{
    int64_t sample = sign_of(sync) * (deadline_us - since_anchor_us(sync, tick));
    /* No route gets this much faster. The server has dropped time, and the old deadlines are void.
     */
    if (sync->role == SYNC_PLAYER && sync->sample_count >= RETARGET_SAMPLES &&
        sample - sync->target_us > MAX_MARGIN_US + whole_ticks_us(sync, JUMP_MS)) {
        sync->sample_count = 0;
    }
    sync->samples[sync->sample_count++ % TIME_SYNC_SAMPLES] = sample;
    if (sync->sample_count % RETARGET_SAMPLES == 0) {
        sync->target_us = choose_target(sync);
    }
}

void time_sync_steer(TimeSync *sync, int64_t now_us)
{
    int64_t elapsed_us = now_us - sync->steered_us;
    sync->longest_frame_us =
        max_int(min_int(elapsed_us, LONGEST_FRAME_US), sync->longest_frame_us - elapsed_us / 128);
    int64_t error_us = sync->target_us - sync->epoch_us;
    int64_t most_earlier_us =
        error_us < -whole_ticks_us(sync, JUMP_MS) ? -error_us : elapsed_us * SPEED_UP_PERCENT / 100;
    sync->is_waiting = error_us > (sync->is_waiting ? 0 : whole_ticks_us(sync, PAUSE_MS));
    int64_t most_later_us = sync->is_waiting ? elapsed_us : elapsed_us * SLOW_DOWN_PERCENT / 100;
    sync->epoch_us += clamp_int(error_us, -most_earlier_us, most_later_us);
    sync->steered_us = now_us;
}

void time_sync_hold(TimeSync *sync, NetTick tick, int64_t now_us)
{
    sync->epoch_us += max_int(now_us - time_sync_due_us(sync, tick), 0);
}

int64_t time_sync_due_us(const TimeSync *sync, NetTick tick)
{
    return sync->epoch_us + since_anchor_us(sync, tick);
}

SyncTime time_sync_now(const TimeSync *sync, int64_t now_us)
{
    int64_t tick_us = sync->game->tick_us;
    int64_t since_us = now_us - sync->epoch_us;
    int64_t ticks = since_us / tick_us - (since_us % tick_us < 0);
    return (SyncTime){sync->anchor + (NetTick)ticks,
                      (float)(since_us - ticks * tick_us) / (float)tick_us};
}
