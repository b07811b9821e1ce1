/* What pinball, the race and the duel share: flippers, plungers, and how balls meet parts. */
#pragma once

#include "game/hits.h"

/* Each mode's tuning starts with these. */
enum {
    GRAVITY,
    SPEED_KEPT,
    TOP_SPEED,
    FLIP_SHARE,
    FLIP_LIMIT,
    FLIP_BOOST,
    LAUNCH_LEAST,
    LAUNCH_MOST,
    PINBALL_COMMON_TUNING_COUNT
};

/* clang-format off */
#define PINBALL_COMMON_TUNING \
    [GRAVITY] = {"gravity", 0, 5000}, \
    [SPEED_KEPT] = {"speed_kept", 0.5f, 1}, \
    [TOP_SPEED] = {"top_speed", 100, 5000}, \
    [FLIP_SHARE] = {"flip_share", 0.1f, 1}, \
    [FLIP_LIMIT] = {"flip_limit", 0.05f, 1}, \
    [FLIP_BOOST] = {"flip_boost", 0, 5000}, \
    [LAUNCH_LEAST] = {"launch_least", 50, 5000}, \
    [LAUNCH_MOST] = {"launch_most", 50, 5000}
/* clang-format on */

#define PINBALL_COMMON_KINDS                                                                       \
    (KIND_BIT(FLIPPER) | KIND_BIT(PLUNGER) | KIND_BIT(SLINGSHOT) | KIND_BIT(TARGET) |              \
     KIND_BIT(LOCK) | KIND_BIT(SLOPE) | KIND_BIT(RAMP) | KIND_BIT(SAUCER) | KIND_BIT(TRACK) |      \
     KIND_BIT(ARROW))

const char *pinball_check_seat(const Table *table, uint32_t seat);

void pinball_start(World *world);

/* The ball that lies on the plunger, or NO_BALL. */
uint32_t pinball_ball_on(const World *world, const Element *plunger);

/* Puts a ball on the seat's plunger, unless one is there. Returns whether it did. */
bool pinball_load(World *world, uint32_t seat, uint32_t ball);

/* Works the seat's flippers and plunger. A ball that has waited `auto_launch_ticks` on the plunger
 * is fired without a press. Returns whether a ball was fired. */
bool pinball_work(World *world, uint32_t seat, Input before, Input now, uint32_t auto_launch_ticks,
                  Events *events);

/* As hits_next, but it lets ramps and saucers take balls and moves those on. A ramp is hit when a
 * ball gets to its top, and an orbit only by a ball that is going its way. */
bool pinball_next_hit(World *world, Hits *hits, Hit *hit, Events *events);

/* Handles a flipper's hit on a ball. On an upswing it gives the ball the speed of a flip,
 * and returns true unless the same swing has hit the ball already. */
bool pinball_flip(World *world, const Hit *hit);

/* Calls hit_show, and randomises a slingshot's kick: two exact slingshots could juggle a ball for
 * ever. */
void pinball_strike(World *world, const Hit *hit, uint32_t points, Events *events);

/* The raised flipper that a ball lies against, or NULL. */
const Element *pinball_cradle(const World *world, uint32_t ball);

/* Kicks a ball off the flipper that cradles it, if one does. */
void pinball_kick_free(World *world, uint32_t ball);
