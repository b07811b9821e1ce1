/* The predictor's history as views, at any time. Each is made once for each simulation of its tick.
 */
#pragma once

#include "game/view.h"
#include "netcode/client/rollback.h"
#include "netcode/client/time_sync.h"

enum { REEL_VIEWS = 32 };

/* In ticks from the reel's origin. Unlike a Tick it has a fraction, and does not wrap. */
typedef double DrawTime;

/* Set the first two members, and the rest to zero. */
typedef struct Reel {
    Predictor *predictor;
    Tick origin;
    uint64_t serials[REEL_VIEWS];
    View views[REEL_VIEWS];
} Reel;

DrawTime reel_time(const Reel *reel, TickTime time);
TickTime reel_tick_time(const Reel *reel, DrawTime time);

/* These take the nearest time that the history has. The view lasts until the next call. */
const View *reel_view(Reel *reel, Tick tick);
BallView reel_ball(Reel *reel, uint32_t ball, DrawTime time);
MoverView reel_mover(Reel *reel, uint32_t mover, DrawTime time);
