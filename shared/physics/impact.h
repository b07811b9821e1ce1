/* Plays the queued impacts in order of time, each ball on its own clock. */
#pragma once

#include "sensor.h"

/* Resolves impacts until none is left in the step, or else stalls every ball when the work is
 * spent. */
void phys_impacts_resolve(PhysWorld *world);

/* Moves a ball along its path, past whatever sensors lie on it. */
static inline void advance_ball(PhysWorld *world, uint32_t ball, float time)
{
    if (world->senses && !world->motions[ball].skips_sensors) {
        phys_sensors_sweep(world, ball, time);
    }
    Motion *motion = &world->motions[ball];
    motion->position = motion_position(motion, time);
    motion->clock = time;
}
