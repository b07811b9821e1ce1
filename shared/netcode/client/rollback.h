/* Runs the world ahead of the server on the timeline's best guesses, with a snapshot of every tick,
 * and goes back to the first guess that turns out wrong. */
#pragma once

#include "game/events.h"
#include "netcode/client/input_history.h"

enum { HISTORY_TICKS = 128 };

/* A tick that has been simulated. */
typedef struct Moment {
    uint64_t serial;   /* new each time that the tick is simulated */
    Bytes snapshot;    /* the world at that tick */
    Events events;     /* of the step that led to it */
    TickInputs inputs; /* of the step from it, once that has been taken */
} Moment;

typedef struct Predictor {
    World *world; /* at `now` */
    World *spare; /* for looking at the past */
    Tick now;
    Tick settled; /* every step before this was taken with confirmed inputs */
    Tick oldest;  /* in the history */
    uint64_t serials;
    Moment history[HISTORY_TICKS];
    uint8_t *snapshots;
} Predictor;

/* The table must outlive it. */
Predictor *predictor_create(const Table *table);
void predictor_free(Predictor *predictor);

/* Makes `world`, which the caller has just loaded, the settled present. */
void predictor_restart(Predictor *predictor);

/* Puts this in place of the settled world, and forgets what followed. */
void predictor_rewrite(Predictor *predictor, const World *settled);

/* Simulates the tick `now`. */
void predictor_advance(Predictor *predictor, const Timeline *timeline);

/* Brings the world in line with the timeline, and at least up to its last confirmed tick, which may
 * be at most MAX_BEHIND_TICKS past `settled`. Returns how many ticks it rolled back. */
uint32_t predictor_reconcile(Predictor *predictor, const Timeline *timeline);

/* For a tick from `oldest` to `now`. */
const Moment *predictor_moment(const Predictor *predictor, Tick tick);

/* The nearest tick that the history has. */
Tick predictor_nearest(const Predictor *predictor, Tick tick);
