/* Finds the bodies near a ball's path.
 *
 * Space is cut into columns and rows, and each has a bit for every body whose path crosses it. The
 * bodies near a path are those in one of its columns and in one of its rows. Bands repeat, so space
 * needs no bounds, and bits are only added during a step, so the answer is always a superset. */
#pragma once

#include "numeric.h"

#include <string.h>

enum { BAND_COUNT = 64, BODY_WORDS = PHYS_MAX_BODIES / 64 };

typedef struct BodySet {
    uint64_t words[BODY_WORDS];
} BodySet;

typedef struct Bands {
    uint64_t *columns; /* BAND_COUNT * words */
    uint64_t *rows;
    uint32_t words; /* in use for each band in this step */
    float inverse_width;
} Bands;

typedef struct BandRange {
    uint32_t first, last; /* inclusive, and taken modulo BAND_COUNT */
} BandRange;

typedef struct Footprint {
    BandRange columns, rows;
} Footprint;

static inline uint32_t words_for(uint32_t slot_count)
{
    return (slot_count + 63) / 64;
}

static inline void bands_clear(Bands *bands, uint32_t slot_count)
{
    bands->words = words_for(slot_count);
    memset(bands->columns, 0, sizeof(uint64_t) * BAND_COUNT * bands->words);
    memset(bands->rows, 0, sizeof(uint64_t) * BAND_COUNT * bands->words);
}

static inline BandRange band_range(const Bands *bands, float from, float travel, float radius)
{
    /* More bands than the limits on position, size and speed allow, so no index is negative. */
    const float bias = 4 * PHYS_MAX_LENGTHS;
    float low = (min_float(from, from + travel) - radius) * bands->inverse_width + bias;
    float high = (max_float(from, from + travel) + radius) * bands->inverse_width + bias;
    return (BandRange){(uint32_t)(int32_t)low,
                       (uint32_t)(int32_t)min_float(high, low + (BAND_COUNT - 1))};
}

static inline Footprint bands_footprint(const Bands *bands, PhysVec from, PhysVec travel,
                                        float radius)
{
    return (Footprint){band_range(bands, from.x, travel.x, radius),
                       band_range(bands, from.y, travel.y, radius)};
}

static inline void band_mark(uint64_t *bits, uint32_t words, BandRange range, uint32_t slot)
{
    for (uint32_t band = range.first; band <= range.last; band++) {
        bits[band % BAND_COUNT * words + slot / 64] |= UINT64_C(1) << (slot % 64);
    }
}

static inline void bands_mark(Bands *bands, Footprint footprint, uint32_t slot)
{
    band_mark(bands->columns, bands->words, footprint.columns, slot);
    band_mark(bands->rows, bands->words, footprint.rows, slot);
}

static inline uint64_t band_union(const uint64_t *bits, uint32_t words, BandRange range,
                                  uint32_t word)
{
    uint64_t any = 0;
    for (uint32_t band = range.first; band <= range.last; band++) {
        any |= bits[band % BAND_COUNT * words + word];
    }
    return any;
}

/* Those among 64 slots that are near the footprint. */
static inline uint64_t bands_query(const Bands *bands, Footprint footprint, uint32_t word)
{
    return band_union(bands->columns, bands->words, footprint.columns, word) &
           band_union(bands->rows, bands->words, footprint.rows, word);
}
