/* What pinball and duel share: flippers, plungers, and a bot to work them. */
#pragma once

#include "game/hits.h"

/* Both modes' tuning starts with these. */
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
     KIND_BIT(LOCK) | KIND_BIT(SLOPE))

const char *pinball_check_seat(const Table *table, uint32_t seat);

void pinball_start(World *world);

/* Puts a ball on the seat's plunger, unless one is there. Returns whether it did. */
bool pinball_load(World *world, uint32_t seat, uint32_t ball);

/* Works the seat's flippers and plunger. A ball that has waited `auto_launch_ticks` on the plunger
 * is fired without a press. Returns whether a ball was fired. */
bool pinball_work(World *world, uint32_t seat, Input before, Input now, uint32_t auto_launch_ticks,
                  Events *events);

/* Handles a flipper's hit on a ball. On an upswing it gives the ball at least the speed of a flip,
 * and returns true unless the same swing has hit the ball already. */
bool pinball_flip(World *world, const Hit *hit);

/* Calls hit_show, and randomises a slingshot's kick: two exact slingshots could juggle a ball for
 * ever. */
void pinball_strike(World *world, const Hit *hit, Events *events);

/* The raised flipper that a ball lies against, or NULL. */
const Element *pinball_cradle(const World *world, uint32_t ball);

/* Kicks a ball off the flipper that cradles it, if one does. */
void pinball_kick_free(World *world, uint32_t ball);

Input pinball_bot(const World *world, uint32_t seat);
