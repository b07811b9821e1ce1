/* Flippers: capsules that turn about one end. A mover's angle is 0 at rest. */
#pragma once

#include "game/world.h"

/* The button that works a flipper. One that rises anticlockwise on the screen is a left flipper. */
static inline Button flipper_button(const Element *flipper)
{
    return flipper->angle < 0 ? BUTTON_LEFT : BUTTON_RIGHT;
}

/* A point or a velocity in the frame of the flipper at rest: x towards the tip, y off its face. */
PhysVec flipper_frame(const Element *flipper, PhysVec offset);

/* Whether to flip now at a ball that will be hit in `lead_ticks`. A ball that rolls down the
 * flipper is left until it is `aim` of the way to the tip. */
bool flipper_has_shot(const Element *flipper, PhysVec position, PhysVec velocity, float lead_ticks,
                      float aim);

/* In the functions below, `mover` is an index into World.movers. */
void flipper_create(World *world, uint32_t mover);

/* Turns the flipper `share` of the way to its raised or resting angle, by at most `most_radians`.
 * Call it once a tick. Even the shortest press raises the flipper fully. */
void flipper_drive(World *world, uint32_t mover, bool held, bool pressed, float share,
                   float most_radians);

bool flipper_is_rising(const World *world, uint32_t mover);
bool flipper_is_down(const World *world, uint32_t mover);
