/* Random numbers that change no state. A bot can use them while it only reads the world, and one
 * player's luck does not depend on what another has done. */
#pragma once

#include "game/world.h"

/* From 0 to 1. It is always the same for one world's seed, stream and key. */
float chance(const World *world, uint32_t stream, uint32_t key);

/* From `low` to `high`, for something that happens to a ball in this tick. `draw` is from 0 to 3,
 * and tells apart the numbers that one thing needs. */
float ball_chance(const World *world, uint32_t ball, uint32_t draw, float low, float high);
