/* The client's clock: when each tick is due.
 *
 * It is steered by deadlines: facts such as "tick 500 had to be sent by this time", in local time.
 * They do not depend on how the clock was set, so steering cannot feed back on itself, and they
 * hold whatever the route, where half a round trip would not. The clock runs a little fast or slow
 * to meet nearly all recent deadlines. It never runs backwards. */
#pragma once

#include "game/input.h"

enum { PACER_SAMPLES = 256 };

typedef enum Pace {
    PACE_PLAYER,    /* a tick must be sent by its deadline */
    PACE_SPECTATOR, /* a tick cannot be shown before its deadline */
} Pace;

typedef struct Pacer {
    Pace pace;
    Tick anchor;
    int64_t epoch_us;  /* when `anchor` is due */
    int64_t target_us; /* where the epoch is being steered */
    int64_t steered_us;
    int64_t longest_step_us; /* between steerings, of late: so long may a tick wait to be played */
    bool is_waiting;         /* standing still, having got far ahead */
    /* For each deadline the epoch that just meets it, negated for a spectator: lower is harder. */
    int64_t samples[PACER_SAMPLES];
    uint32_t sample_count;
} Pacer;

typedef struct TickTime {
    Tick tick;
    float fraction; /* of the way to the next */
} TickTime;

/* `tick` is due at `due_us`, until deadlines say otherwise. */
void pacer_start(Pacer *pacer, Pace pace, Tick tick, int64_t due_us, int64_t now_us);

void pacer_observe(Pacer *pacer, Tick tick, int64_t deadline_us);
void pacer_steer(Pacer *pacer, int64_t now_us);

/* Keeps it from running on past a tick that the client cannot go beyond. */
void pacer_hold(Pacer *pacer, Tick tick, int64_t now_us);

int64_t pacer_due_us(const Pacer *pacer, Tick tick);

/* The newest tick that is due. */
TickTime pacer_time(const Pacer *pacer, int64_t now_us);
