/* Small arithmetic that gives the same result on every CPU, and a seeded random generator. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

static inline bool is_within(float value, float low, float high)
{
    return value >= low && value <= high;
}

static inline float clampf(float value, float low, float high)
{
    if (value > high) {
        return high;
    }
    return value > low ? value : low; /* NaN becomes `low` */
}

static inline int64_t min_int(int64_t a, int64_t b)
{
    return a < b ? a : b;
}

static inline int64_t max_int(int64_t a, int64_t b)
{
    return a > b ? a : b;
}

static inline int64_t clamp_int(int64_t value, int64_t low, int64_t high)
{
    return min_int(max_int(value, low), high);
}

/* A counter through a mixing function, so any value is a good state and near seeds are unrelated.
 */
static inline uint32_t random_next(uint32_t *state)
{
    uint32_t x = *state += 0x9E3779B9U;
    x = (x ^ (x >> 16)) * 0x7FEB352DU;
    x = (x ^ (x >> 15)) * 0x846CA68BU;
    return x ^ (x >> 16);
}

/* 0 to bound - 1. */
static inline uint32_t random_below(uint32_t *state, uint32_t bound)
{
    return (uint32_t)((uint64_t)random_next(state) * bound >> 32);
}

static inline float random_between(uint32_t *state, float low, float high)
{
    return low + (high - low) * ((float)(random_next(state) >> 8) / (1 << 24));
}
