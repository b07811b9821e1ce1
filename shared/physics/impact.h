/* Plays the queued impacts in order of time, each ball on its own clock. */
#pragma once

#include "sensor.h"

/* A ball hit more often in one step stands still for the rest of it and keeps its velocity. It
 * loses some travel and never escapes. */
enum { MAX_HITS = 64 };

/* Resolves impacts until none is left in the step. */
void phys_impacts_resolve(PhysWorld *world);

static inline bool has_stalled(const Motion *ball)
{
    return ball->hits >= MAX_HITS;
}

/* Moves a ball along its path, past whatever sensors lie on it. */
static inline void advance_ball(PhysWorld *world, uint32_t ball, float time)
{
    if (world->senses) {
        phys_sensors_sweep(world, ball, time);
    }
    Motion *motion = &world->motions[ball];
    motion->position = motion_position(motion, time);
    motion->clock = time;
}
