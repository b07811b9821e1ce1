/* Balls, by their index in World.balls. For a ball that is not in play, reads give zeros and
 * changes do nothing. */
#pragma once

#include "game/world.h"

/* A ball's entity is this plus its index; an element's is its own index. */
enum { BALL_ENTITY = 0x10000, NO_BALL = MAX_BALLS };

/* Puts a new, still ball in play, in place of any ball that had this index. */
void ball_place(World *world, uint32_t index, PhysVec position, uint32_t owner);
void ball_remove(World *world, uint32_t index);

bool ball_in_play(const World *world, uint32_t index);
PhysBodyState ball_state(const World *world, uint32_t index);
void ball_set_velocity(World *world, uint32_t index, PhysVec velocity);

/* Makes the ball pass through these layers, besides those that it always does. */
void ball_ignore(World *world, uint32_t index, uint16_t layers);

/* Removes and counts a ball that has left the table or has not moved for 6 s, for the mode to serve
 * again. Returns whether it did. */
bool ball_rescue(World *world, uint32_t index);

/* A number that changes with each new ball and each hit by a player: a key for chance. */
uint32_t ball_shot_id(const World *world, uint32_t index);

/* The indexes from `first` up to, and not including, `end`. */
typedef struct BallRange {
    uint32_t first, end;
} BallRange;

/* The balls that a seat can play: all of them, unless each seat plays alone. With NO_SEAT, all. */
BallRange balls_of(const Table *table, uint32_t seat);

/* The first index in the range that has no ball, or NO_BALL. */
uint32_t ball_first_free(const World *world, BallRange range);

uint32_t balls_in_play(const World *world, uint32_t seat);
void balls_clear(World *world, uint32_t seat);
