/* Runs the world ahead of the server on the timeline's best guesses, with a snapshot of every tick,
 * and goes back to the first guess that turns out wrong. */
#pragma once

#include "client/core/timeline.h"
#include "game/events.h"
#include "game/view.h"

enum { HISTORY_TICKS = 128 };

/* A tick that has been simulated. */
typedef struct Moment {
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
    Moment history[HISTORY_TICKS];
    uint8_t *snapshots;
} Predictor;

/* The table must outlive it. */
Predictor *predictor_create(const Table *table);
void predictor_free(Predictor *predictor);

/* Makes `world`, which the caller has just loaded or changed, the settled present. */
void predictor_restart(Predictor *predictor);

/* Simulates the tick `now`. */
void predictor_advance(Predictor *predictor, const Timeline *timeline);

/* Brings the world in line with the timeline, and at least up to its last confirmed tick, which may
 * be at most MAX_BEHIND_TICKS past `settled`. Returns how many ticks it rolled back. */
uint32_t predictor_reconcile(Predictor *predictor, const Timeline *timeline);

/* For a tick from `oldest` to `now`. */
const Moment *predictor_moment(const Predictor *predictor, Tick tick);

/* At the nearest tick that the history has. */
void predictor_view(Predictor *predictor, Tick tick, View *view);
