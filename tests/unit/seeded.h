/* Makes what the programs take for random repeatable: keys, room codes and the matches' seeds. */
#pragma once

#include "base/scalar.h"

#include <sodium.h>

static _Thread_local uint32_t seeded_state;

static inline uint32_t seeded_next(void)
{
    return random_next(&seeded_state);
}

static inline void seeded_fill(void *const buffer, const size_t size)
{
    for (size_t i = 0; i < size; i++) {
        ((uint8_t *)buffer)[i] = (uint8_t)seeded_next();
    }
}

/* Each call starts the same sequence again. */
static inline void seed_randomness(void)
{
    static randombytes_implementation seeded = {.random = seeded_next, .buf = seeded_fill};
    randombytes_set_implementation(&seeded);
    seeded_state = 1;
}
