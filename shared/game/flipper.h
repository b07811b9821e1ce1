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

/* A flipper with a `speed` aims, as a paddle does: where the ball is on it decides where it goes.
 * `place` is from 0 at the pivot to 1 at the tip, and the shot leaves between the two angles of its
 * `aim`, which are from the normal at rest and towards the tip. This gives its unit vector. */
PhysVec flipper_shot(const Element *flipper, float place);

/* The place, as above, of a ball that touches the flipper at any angle. */
float flipper_place_of(const Table *table, const Element *flipper, PhysVec ball);

/* The place from which a shot passes through a point; below 0 if none does. */
float flipper_place_for(const Table *table, const Element *flipper, PhysVec point);

/* In the functions below, `mover` is an index into World.movers. */
void flipper_create(World *world, uint32_t mover);

/* Turns the flipper `share` of the way to its raised or resting angle, by at most `most_radians`.
 * Call it once a tick. Even the shortest press raises the flipper fully. */
void flipper_drive(World *world, uint32_t mover, bool held, bool pressed, float share,
                   float most_radians);

bool flipper_is_rising(const World *world, uint32_t mover);
bool flipper_is_down(const World *world, uint32_t mover);
