/* How bots and autopilots choose a shot for a flipper that aims. */
#pragma once

#include "game/table.h"

/* The place on the flipper from which a shot follows one of the table's arrows: a lit one if it
 * can, and not one that a ball at `ball_place` has rolled past. `choice` can be any number, and
 * picks among equals. */
float pinball_choose_place(const Table *table, const Element *flipper, uint32_t lit_shots,
                           float ball_place, uint32_t choice);

/* Whether a ball is about to be within the swing of a flipper at rest. If so, sets its place. */
bool pinball_is_in_reach(const Element *flipper, PhysVec position, PhysVec velocity, float *place);
