/* Random numbers for bots, which decide anew in each tick and cannot change the world. */
#pragma once

#include "game/world.h"

/* A number from 0 to 1 that depends only on the world's seed, the seat and `key`. A bot keeps to a
 * choice or a mistake by passing the same key. */
float bot_random(const World *world, uint32_t seat, uint32_t key);
