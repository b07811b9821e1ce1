/* A token bucket: a limit on how often something may happen, which allows bursts. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

typedef struct Rate {
    int64_t interval_us; /* one token comes back in this long */
    int64_t burst;       /* the tokens in a full bucket */
} Rate;

/* Zeros are a full bucket. */
typedef struct TokenBucket {
    int64_t full_at_us;
    int64_t credit; /* tokens beyond the burst */
} TokenBucket;

static inline bool token_bucket_has_one(const TokenBucket *bucket, Rate rate, int64_t now_us)
{
    return bucket->full_at_us - now_us <= (rate.burst - 1) * rate.interval_us;
}

/* Takes a token, or returns false if there is none. */
static inline bool token_bucket_take(TokenBucket *bucket, Rate rate, int64_t now_us)
{
    int64_t from_us = bucket->full_at_us > now_us ? bucket->full_at_us : now_us;
    if (!token_bucket_has_one(bucket, rate, now_us)) {
        bool has_credit = bucket->credit > 0;
        bucket->credit -= has_credit;
        return has_credit;
    }
    bucket->full_at_us = from_us + rate.interval_us;
    return true;
}

/* Adds the tokens of `lost_us`, for the work that piled up while the bucket's owner was stalled. */
static inline void token_bucket_credit(TokenBucket *bucket, Rate rate, int64_t lost_us)
{
    bucket->credit = lost_us / rate.interval_us;
}
