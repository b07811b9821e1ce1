/* A scripted match whose hash shows whether two builds simulate alike. */
#pragma once

#include "game/world.h"

enum { GOLDEN_TICKS = 5 * 60 * TICKS_PER_SECOND };

/* Scripted players: they join and leave, play as the bot would, and now and then give random
 * inputs. */
typedef struct Script {
    uint32_t random;
    uint32_t random_input_ticks[MAX_SEATS];
    Input random_inputs[MAX_SEATS];
} Script;

/* The inputs for the world's next tick. */
TickInputs script_next(Script *script, const World *world);

/* Plays a scripted warm-up and then matches, and returns a hash of the worlds of all its ticks; or
 * 0 if there is no memory. */
uint64_t golden_match(const Table *table, uint32_t ticks);
