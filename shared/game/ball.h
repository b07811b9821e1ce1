/* Balls, by their index in World.balls. On one that is not in play, reads give zeros and changes do
 * nothing. */
#pragma once

#include "game/world.h"

/* A ball's entity is this plus its index; an element's is its own index. */
enum { BALL_ENTITY = 0x10000 };

enum { LAYER_PADDLE = 1 << 0 };

/* A new, still ball in place of whatever had this index. */
void ball_place(World *world, uint32_t index, PhysVec position, uint32_t owner);
void ball_remove(World *world, uint32_t index);

bool ball_in_play(const World *world, uint32_t index);
PhysBodyState ball_state(const World *world, uint32_t index);
void ball_set_velocity(World *world, uint32_t index, PhysVec velocity);

/* Makes it pass through these layers, and no others. */
void ball_ignore(World *world, uint32_t index, uint16_t layers);

/* Whether it is well outside the table, which a gap in the walls allows. */
bool ball_is_lost(const World *world, uint32_t index);
