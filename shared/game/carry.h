/* Balls that a ramp or a saucer has taken off the playfield. Such a ball meets nothing, and is
 * moved here instead of by the physics. */
#pragma once

#include "game/hits.h"

/* The ramp or saucer that has the ball, or NULL. */
const Element *ball_carrier(const World *world, uint32_t ball);

/* From 0 on the playfield to 1 on a track. */
float ball_height(const World *world, uint32_t ball);

/* For a ball that has met a ramp's mouth or a saucer. Returns whether that took it. */
bool carry_take(World *world, const Hit *hit, Events *events);

/* Call it for each ball after the step's hits. Returns true, with a hit on the ramp, as the ball
 * gets to the top of one. A ball that is too slow for that rolls back out. */
bool carry_step(World *world, uint32_t ball, Hit *hit, Events *events);
