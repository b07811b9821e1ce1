#include "server/storage/rating_cache.h"

#include "base/hash.h"
#include "server/storage/glicko.h"

#include <math.h>
#include <string.h>

enum { RATING_BITS = 16 };

static uint64_t hash_of(const char *mode, const char *fingerprint)
{
    return hash_bytes(fingerprint, strlen(fingerprint), hash_bytes(mode, strlen(mode), 0));
}

void rating_cache_put(RatingCache *cache, const char *mode, const char *fingerprint, double rating)
{
    uint64_t hash = hash_of(mode, fingerprint);
    cache->entries[hash % RATING_CACHE_ENTRIES] =
        hash >> RATING_BITS << RATING_BITS | (uint64_t)fmin(fmax(rating, 0), UINT16_MAX);
}

int32_t rating_cache_get(const RatingCache *cache, const char *mode, const char *fingerprint)
{
    uint64_t hash = hash_of(mode, fingerprint);
    uint64_t entry = cache->entries[hash % RATING_CACHE_ENTRIES];
    return entry >> RATING_BITS == hash >> RATING_BITS ? (uint16_t)entry
                                                       : (int32_t)glicko_unrated.rating;
}
