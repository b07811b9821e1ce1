/* Where each ball has been since the confirmed tick, and where it will go if every player holds
 * still. Draw time plans by this. The future comes from stepping a copy of the predicted world. */
#pragma once

#include "client/present/view_history.h"
#include "game/viewpoint.h"

enum { PATH_TICKS = 128 };

typedef struct PathPoint {
    uint32_t id, hits; /* as in a BallView */
    PhysVec position;
    float remoteness;
} PathPoint;

/* Zeros are a fresh start. */
typedef struct BallPaths {
    World *world;   /* owned; at `end` - 1 */
    uint8_t *saved; /* owned; for copying a world */
    Tick first, end;
    Tick traced_at; /* the present when they were last traced anew */
    bool is_traced;
    PathPoint points[MAX_BALLS][PATH_TICKS]; /* rings, by tick */
} BallPaths;

void ball_paths_release(BallPaths *paths);

/* Makes them reach from `ticks_back` before the history's present to `ticks_ahead` after it, which
 * together are under PATH_TICKS. They are traced anew only if a ball has left its path. */
void ball_paths_update(BallPaths *paths, ViewHistory *history, const Viewpoint *viewpoint,
                       uint32_t ticks_back, uint32_t ticks_ahead);

/* For a tick from `first` up to `end`. */
static inline const PathPoint *ball_paths_at(const BallPaths *paths, uint32_t ball, Tick tick)
{
    return &paths->points[ball][tick % PATH_TICKS];
}
