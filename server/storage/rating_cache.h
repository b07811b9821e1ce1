/* Ratings in memory, so that matchmaking waits for no disk. Any thread may use it at any time. It
 * has a fixed size, and a rating that another has pushed out reads as a newcomer's. */
#pragma once

#include <stdatomic.h>
#include <stdint.h>

enum { RATING_CACHE_ENTRIES = 1 << 18 };

/* Zeros are empty. An entry has 48 bits of a hash of the mode and the key, and then the rating. */
typedef struct RatingCache {
    _Atomic uint64_t entries[RATING_CACHE_ENTRIES];
} RatingCache;

void rating_cache_put(RatingCache *cache, const char *mode, const char *fingerprint, double rating);
int32_t rating_cache_get(const RatingCache *cache, const char *mode, const char *fingerprint);
