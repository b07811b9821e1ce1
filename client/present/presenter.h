/* Makes frames from a client's ticks: each thing at its draw time, with corrections smoothed and
 * events as cues. */
#pragma once

#include "client/present/ball_time.h"
#include "client/present/error_smoothing.h"
#include "client/present/frame.h"

/* A ball or a mover, as it was in the last frame. */
typedef struct Actor {
    DrawTime time;
    uint32_t id;      /* of a ball */
    PhysVec position; /* the true one, as it was then known */
    ErrorSmoothing smoothing;
} Actor;

typedef struct Presenter {
    const Table *table;
    bool is_plain_rollback;
    uint32_t clock_resets; /* the client's, at the last frame; 0 before the first */
    int64_t drawn_us;
    DrawClock clock;
    Actor balls[MAX_BALLS];
    Actor movers[MAX_MOVERS];
    float mover_remoteness[MAX_MOVERS]; /* from the clock's viewpoint */
    float lamp_remoteness[MAX_LAMPS];
    Tick scores_tick;
    Scoreboard scores; /* the ones on show, which only ever move on through verified ticks */
    ViewHistory history;
    BallPaths paths;
} Presenter;

/* For one run of a client's ticks. The pointers are borrowed. */
Presenter *presenter_create(NetClient *client, const Table *table, bool is_plain_rollback);
void presenter_free(Presenter *presenter);

void presenter_draw(Presenter *presenter, int64_t now_us, Frame *frame);
