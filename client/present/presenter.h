/* Makes frames from a replica: each thing at its draw time, corrections faded, events as cues. */
#pragma once

#include "client/present/draw_time.h"
#include "client/present/error_smoothing.h"
#include "netcode/client/event_tracker.h"
#include "netcode/client/session.h"

/* A ball or a mover, as it was in the last frame. */
typedef struct Actor {
    DrawTime time;
    uint32_t id;      /* of a ball */
    PhysVec position; /* the true one, as it was then known */
    ErrorSmoothing fade;
} Actor;

typedef struct Stage {
    const Replica *replica;
    bool is_plain_rollback;
    uint32_t clock_starts; /* the replica's, at the last frame */
    int64_t drawn_us;
    DrawClock clock;
    Actor balls[MAX_BALLS];
    Actor movers[MAX_MOVERS];
    float mover_remoteness[MAX_MOVERS]; /* from the clock's viewpoint */
    float lamp_remoteness[MAX_LAMPS];
    Tick verdict_tick;
    Scoreboard verdict; /* the one on show, which only ever moves on through verified ticks */
    CueSheet cues;
    Reel reel;
} Stage;

/* The replica is borrowed. */
Stage *stage_create(const Replica *replica, bool is_plain_rollback);
void stage_free(Stage *stage);

/* The replica must be running. */
void stage_draw(Stage *stage, int64_t now_us, Frame *frame);
