/* A view: what there is to draw at a moment. A renderer needs only views and the table. */
#pragma once

#include "game/world.h"

typedef struct BallView {
    uint32_t id; /* a ball that is served anew has another; 0 if none is in play */
    uint32_t owner;
    PhysVec position;
    PhysVec velocity;
} BallView;

typedef struct MoverView {
    PhysVec position;
} MoverView;

typedef struct SeatView {
    uint32_t score;
    uint32_t wins;
    Occupant occupant;
    bool ready;
} SeatView;

/* The part of a view that is numbers and words. */
typedef struct Standing {
    Phase phase;
    uint32_t phase_ticks;
    uint32_t winner; /* or NO_SEAT */
    SeatView seats[MAX_SEATS];
} Standing;

typedef struct View {
    Tick tick;
    Standing standing;
    BallView balls[MAX_BALLS];
    MoverView movers[MAX_MOVERS]; /* as in Table.movers */
} View;

void view_of_world(const World *world, View *view);

/* Moves the things in a view a share of the way, 0 to 1, to where they are in the next tick's. */
void view_blend(View *view, const View *next, float share);

/* Gives a predicted view the scores and the result of a confirmed one. The countdown and the start
 * of play stay predicted, since they must agree with the ball. */
void view_take_verdict(View *predicted, const View *confirmed);
