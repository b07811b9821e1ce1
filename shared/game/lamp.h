/* The state of the table's parts: which are lit or dropped, and which were just hit. */
#pragma once

#include "game/world.h"

bool lamp_is_lit(const World *world, const Element *element);

/* A lit target has dropped, and a lit shutter or door is open. */
void lamp_set(World *world, const Element *element, bool lit);

/* Does nothing to a part without a lamp. */
void lamp_flash(World *world, const Element *element);

/* Sets every part of this kind that serves the seat; with NO_SEAT, every part of the kind. */
void lamps_set_all(World *world, ElementKind kind, uint32_t seat, bool lit);

/* Lights a target or a sensor. If that completes its group, returns true, and the group goes dark
 * again a moment later. */
bool lamp_light_in_group(World *world, const Element *element);

/* Moves the lights of the seat's lanes, which are its sensors of group 0, one place to the right or
 * with -1 to the left. The light at the end comes round to the other. */
void lamps_shift_lanes(World *world, uint32_t seat, int direction);

/* Opens those of the seat's doors that have one of these shots, and shuts the others. */
void lamps_open_doors(World *world, uint32_t seat, uint32_t shots);

/* Counts down the flashes, and darkens completed groups when their time is up. Call it once a
 * tick. */
void lamps_step(World *world);
