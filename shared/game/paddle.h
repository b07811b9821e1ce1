/* Paddles: capsules that slide on a rail towards the place that an input's axis names. */
#pragma once

#include "game/hits.h"

/* The slope at which a ball leaves the very tip of a paddle. */
#define STEEPEST_SLOPE 2.0f

/* The unit vector along the rail, towards higher values of the axis. */
PhysVec paddle_direction(const Element *paddle);

/* Where the paddle's centre is at this value of the axis. */
PhysVec paddle_position(const Element *paddle, uint16_t axis);

/* The value of the axis that brings the paddle's centre nearest to a point. */
uint16_t paddle_axis_for(const Element *paddle, PhysVec point);

/* The unit vector off the paddle's face, towards the middle of the table. */
PhysVec paddle_facing(const Table *table, const Element *paddle);

/* The distance from the rail to a little beyond where the paddle can meet a ball's centre. */
float paddle_reach(const Table *table, const Element *paddle);

typedef struct Forecast {
    float seconds; /* infinite for a ball that is not coming */
    PhysVec place;
} Forecast;

/* When and where a ball reaches the rail, if nothing but the table's top and bottom is in its way.
 */
Forecast paddle_forecast(const Table *table, const Element *paddle, PhysVec position,
                         PhysVec velocity);

/* Mode.check_part and Mode.check_seat for a mode in which each seat has its own goal, and a paddle
 * whose mover index is the seat's number. */
const char *paddle_check_part(const Table *table, const Element *part);
const char *paddle_check_seat(const Table *table, uint32_t seat);

/* In the functions below, `mover` is an index into World.movers. */
void paddle_create(World *world, uint32_t mover);
PhysVec paddle_center(const World *world, uint32_t mover);
void paddle_steer(World *world, uint32_t mover, uint16_t axis, float max_speed);

/* Where a hit sends the ball. The incoming angle is forgotten: only the place on the paddle counts.
 */
PhysVec paddle_aim(const World *world, uint32_t mover, const Hit *hit);

/* For bots: the input that moves the paddle towards a point at this speed. */
Input paddle_chase(const World *world, uint32_t mover, PhysVec point, float speed);
