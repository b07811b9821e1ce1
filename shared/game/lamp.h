/* The state of the table's parts: which are lit or dropped, and which were just hit. */
#pragma once

#include "game/world.h"

bool lamp_is_lit(const World *world, const Element *element);

/* A lit target has dropped, and a lit shutter is open. */
void lamp_set(World *world, const Element *element, bool lit);

/* Does nothing to a part without a lamp. */
void lamp_flash(World *world, const Element *element);

/* Sets every part of this kind that serves the seat; with NO_SEAT, every part of the kind. */
void lamps_set_all(World *world, ElementKind kind, uint32_t seat, bool lit);

/* Lights a target or a sensor. If that completes its group, returns true, and the group goes dark
 * again a moment later. */
bool lamp_light_in_group(World *world, const Element *element);

/* Counts down the flashes, and darkens completed groups when their time is up. Call it once a
 * tick. */
void lamps_step(World *world);
