#include "netcode/client/time_sync.h"

#include "base/clock.h"
#include "base/scalar.h"

enum {
    /* About 4 s of them, like a player's PACER_SAMPLES. */
    SPECTATOR_SAMPLES = 48,
    RETARGET_SAMPLES = 4,
    /* Falling behind makes inputs late, while running ahead only deepens rollbacks. */
    SPEED_UP_PERCENT = 8,
    SLOW_DOWN_PERCENT = 3,
};

#define SAFETY_US (5 * MS_US)
#define LONGEST_FRAME_US (40 * MS_US)
#define JUMP_US (6 * (int64_t)TICK_US)
#define PAUSE_US (15 * (int64_t)TICK_US)
/* Deadlines this much harder than recent ones come from an outage, which no margin would cover. */
#define MOST_MARGIN_US (250 * MS_US)

static int64_t sign_of(const Pacer *pacer)
{
    return pacer->pace == PACE_PLAYER ? 1 : -1;
}

static int64_t since_anchor_us(const Pacer *pacer, Tick tick)
{
    return (int64_t)ticks_between(pacer->anchor, tick) * TICK_US;
}

void pacer_start(Pacer *pacer, Pace pace, Tick tick, int64_t due_us, int64_t now_us)
{
    *pacer = (Pacer){.pace = pace,
                     .anchor = tick,
                     .epoch_us = due_us,
                     .target_us = due_us,
                     .steered_us = now_us};
}

/* Meets every deadline in the window but the one hardest. */
static int64_t choose_target(const Pacer *pacer)
{
    int64_t hardest = INT64_MAX;
    int64_t second = INT64_MAX;
    int64_t easiest_recent = INT64_MIN;
    uint32_t window = pacer->pace == PACE_PLAYER ? PACER_SAMPLES : SPECTATOR_SAMPLES;
    uint32_t count = (uint32_t)min_int(pacer->sample_count, window);
    for (uint32_t age = 0; age < count; age++) {
        int64_t sample = pacer->samples[(pacer->sample_count - 1 - age) % PACER_SAMPLES];
        second = min_int(second, max_int(hardest, sample));
        hardest = min_int(hardest, sample);
        easiest_recent = age < window / 8 ? max_int(easiest_recent, sample) : easiest_recent;
    }
    /* A few samples have probably met no loss yet. */
    int64_t safety_us = SAFETY_US + (count < window / 4 ? TICK_US : 0);
    safety_us += pacer->pace == PACE_PLAYER ? pacer->longest_step_us : 0;
    return sign_of(pacer) * (max_int(second, easiest_recent - MOST_MARGIN_US) - safety_us);
}

void pacer_observe(Pacer *pacer, Tick tick, int64_t deadline_us)
{
    int64_t sample = sign_of(pacer) * (deadline_us - since_anchor_us(pacer, tick));
    /* No route gets this much faster. The server has dropped time, and the old deadlines are void.
     */
    if (pacer->pace == PACE_PLAYER && pacer->sample_count >= RETARGET_SAMPLES &&
        sample - pacer->target_us > MOST_MARGIN_US + JUMP_US) {
        pacer->sample_count = 0;
    }
    pacer->samples[pacer->sample_count++ % PACER_SAMPLES] = sample;
    if (pacer->sample_count % RETARGET_SAMPLES == 0) {
        pacer->target_us = choose_target(pacer);
    }
}

void pacer_steer(Pacer *pacer, int64_t now_us)
{
    int64_t elapsed_us = now_us - pacer->steered_us;
    pacer->longest_step_us =
        max_int(min_int(elapsed_us, LONGEST_FRAME_US), pacer->longest_step_us - elapsed_us / 128);
    int64_t error_us = pacer->target_us - pacer->epoch_us;
    int64_t most_earlier_us = error_us < -JUMP_US ? -error_us : elapsed_us * SPEED_UP_PERCENT / 100;
    pacer->is_waiting = error_us > (pacer->is_waiting ? 0 : PAUSE_US);
    int64_t most_later_us = pacer->is_waiting ? elapsed_us : elapsed_us * SLOW_DOWN_PERCENT / 100;
    pacer->epoch_us += clamp_int(error_us, -most_earlier_us, most_later_us);
    pacer->steered_us = now_us;
}

void pacer_hold(Pacer *pacer, Tick tick, int64_t now_us)
{
    pacer->epoch_us += max_int(now_us - pacer_due_us(pacer, tick), 0);
}

int64_t pacer_due_us(const Pacer *pacer, Tick tick)
{
    return pacer->epoch_us + since_anchor_us(pacer, tick);
}

TickTime pacer_time(const Pacer *pacer, int64_t now_us)
{
    int64_t since_us = now_us - pacer->epoch_us;
    int64_t ticks = since_us / TICK_US - (since_us % TICK_US < 0);
    return (TickTime){pacer->anchor + (Tick)ticks, (float)(since_us - ticks * TICK_US) / TICK_US};
}
