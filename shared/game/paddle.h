/* Paddles: capsules that slide on a rail towards the place that an input's axis names. */
#pragma once

#include "game/world.h"

/* The unit vector along the rail, towards higher values of the axis. */
PhysVec paddle_direction(const Element *paddle);

/* Where the centre is at this value of the axis. */
PhysVec paddle_position(const Element *paddle, uint16_t axis);

/* The value that brings the centre nearest to a point. */
uint16_t paddle_axis_for(const Element *paddle, PhysVec point);

/* These take an index into World.movers. */
void paddle_create(World *world, uint32_t mover);
PhysVec paddle_center(const World *world, uint32_t mover);
void paddle_steer(World *world, uint32_t mover, uint16_t axis, float max_speed);

/* Where a point is along the paddle, from -1 at one tip to 1 at the other. */
float paddle_offset(const World *world, uint32_t mover, PhysVec point);

static inline const Element *mover_element(const Table *table, uint32_t mover)
{
    return &table->spec.elements[table->movers[mover]];
}
