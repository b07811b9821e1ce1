/* A limit on how often something may happen, with an allowance for bursts. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

typedef struct Rate {
    int64_t interval_us; /* in the long run, one in this long */
    int64_t burst;       /* at once, after a quiet time */
} Rate;

/* Zero is a full allowance. */
typedef struct TokenBucket {
    int64_t spent_until_us;
    int64_t credit; /* uses beyond the burst */
} TokenBucket;

static inline bool token_bucket_has_one(const TokenBucket *allowance, Rate rate, int64_t now_us)
{
    return allowance->spent_until_us - now_us <= (rate.burst - 1) * rate.interval_us;
}

/* Uses one, or returns false. */
static inline bool token_bucket_take(TokenBucket *allowance, Rate rate, int64_t now_us)
{
    int64_t from_us = allowance->spent_until_us > now_us ? allowance->spent_until_us : now_us;
    if (!token_bucket_has_one(allowance, rate, now_us)) {
        bool has_credit = allowance->credit > 0;
        allowance->credit -= has_credit;
        return has_credit;
    }
    allowance->spent_until_us = from_us + rate.interval_us;
    return true;
}

/* For what piled up while nobody was looking for `lost_us`. */
static inline void token_bucket_credit(TokenBucket *allowance, Rate rate, int64_t lost_us)
{
    allowance->credit = lost_us / rate.interval_us;
}
