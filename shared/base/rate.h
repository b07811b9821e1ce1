/* A limit on how often something may happen, with an allowance for bursts. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

typedef struct Rate {
    int64_t interval_us; /* in the long run, one in this long */
    int64_t burst;       /* at once, after a quiet time */
} Rate;

/* Zero is a full allowance. */
typedef struct Allowance {
    int64_t spent_until_us;
} Allowance;

/* Uses one, or returns false. */
static inline bool allowance_take(Allowance *allowance, Rate rate, int64_t now_us)
{
    int64_t from_us = allowance->spent_until_us > now_us ? allowance->spent_until_us : now_us;
    if (from_us - now_us > (rate.burst - 1) * rate.interval_us) {
        return false;
    }
    allowance->spent_until_us = from_us + rate.interval_us;
    return true;
}
