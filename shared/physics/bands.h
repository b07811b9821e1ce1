/* Finds the bodies near a ball's path.
 *
 * Space is cut into columns and rows, and each has a bit for every body whose path crosses it. The
 * bodies near a path are those in one of its columns and in one of its rows. Bands repeat, so space
 * needs no bounds, and bits are only added during a step, so the answer is always a superset.
 *
 * A step's time goes mostly on mispredicted branches, so these loops have fixed lengths wherever
 * they can, even at the price of doing some work twice. */
#pragma once

#include "numeric.h"

#include <string.h>

enum { BODY_WORDS = PHYS_MAX_BODIES / 64 };

/* A set of body slots, stored as its non-zero 64-bit words followed by one zero word. */
typedef struct BodySet {
    uint64_t words[BODY_WORDS + 1];
    uint32_t first_slots[BODY_WORDS + 1];
} BodySet;

/* The rectangle about a path as (left, top, -right, -bottom), so that one comparison of four lanes
 * tests an overlap. */
typedef float Bounds __attribute__((vector_size(16), aligned(4)));

typedef struct Bands {
    Bounds *bounds;    /* by slot, of the latest path */
    uint64_t *columns; /* band_count * words */
    uint64_t *rows;
    uint32_t words; /* for each band in this step */
    float inverse_width;
} Bands;

typedef struct BandRange {
    uint32_t first, last; /* inclusive, and taken modulo the count of bands */
} BandRange;

typedef struct Footprint {
    BandRange columns, rows;
} Footprint;

static inline uint32_t band_words_for(uint32_t slot_count)
{
    return slot_count <= 64 ? 1 : BODY_WORDS;
}

/* The number of bands grows with the bodies: more bands take longer to clear, but repeat less
 * often. */
static inline uint32_t band_count(uint32_t words)
{
    return words == 1 ? 64 : 256;
}

static inline void bands_clear(Bands *bands, uint32_t slot_count)
{
    bands->words = band_words_for(slot_count);
    memset(bands->columns, 0, sizeof(uint64_t) * band_count(bands->words) * bands->words);
    memset(bands->rows, 0, sizeof(uint64_t) * band_count(bands->words) * bands->words);
}

static inline Bounds path_bounds(PhysVec from, PhysVec travel, float radius)
{
    PhysVec to = phys_add(from, travel);
    return (Bounds){min_float(from.x, to.x), min_float(from.y, to.y), -max_float(from.x, to.x),
                    -max_float(from.y, to.y)} -
           radius;
}

static inline bool bounds_overlap(Bounds a, Bounds b)
{
    typedef uint64_t Halves __attribute__((vector_size(16)));
    Halves apart = (Halves)(a > -(Bounds){b[2], b[3], b[0], b[1]});
    return (apart[0] | apart[1]) == 0;
}

static inline BandRange band_range(const Bands *bands, float from, float to)
{
    /* The bias is more bands than the limits on position, size and speed allow, so no index is
     * negative. */
    const float bias = 2 * PHYS_MAX_LENGTHS;
    float low = from * bands->inverse_width + bias;
    float high = to * bands->inverse_width + bias;
    return (BandRange){(uint32_t)(int32_t)low,
                       (uint32_t)(int32_t)min_float(high, low + (float)band_count(bands->words))};
}

static inline Footprint bands_footprint(const Bands *bands, uint32_t slot)
{
    Bounds bounds = bands->bounds[slot];
    return (Footprint){band_range(bands, bounds[0], -bounds[2]),
                       band_range(bands, bounds[1], -bounds[3])};
}

static inline size_t band_start(uint32_t band, uint32_t words)
{
    return (size_t)(band & (band_count(words) - 1)) * words;
}

static inline void band_mark(uint64_t *bits, uint32_t words, BandRange range, uint32_t slot)
{
    uint64_t bit = UINT64_C(1) << (slot % 64);
    bits += slot / 64;
    bits[band_start(range.first, words)] |= bit;
    bits[band_start(range.last, words)] |= bit;
    for (uint32_t band = range.first + 1; band < range.last; band++) {
        bits[band_start(band, words)] |= bit;
    }
}

static inline void bands_mark(Bands *bands, uint32_t slot)
{
    Footprint footprint = bands_footprint(bands, slot);
    band_mark(bands->columns, bands->words, footprint.columns, slot);
    band_mark(bands->rows, bands->words, footprint.rows, slot);
}

static inline void band_union(const uint64_t *bits, uint32_t words, BandRange range,
                              uint64_t *restrict any)
{
    for (uint32_t word = 0; word < words; word++) {
        any[word] = bits[band_start(range.first, words) + word] |
                    bits[band_start(range.last, words) + word];
    }
    for (uint32_t band = range.first + 1; band < range.last; band++) {
        for (uint32_t word = 0; word < words; word++) {
            any[word] |= bits[band_start(band, words) + word];
        }
    }
}

/* `words` is a constant wherever this is inlined. */
static inline __attribute__((always_inline)) void
bands_query_words(const Bands *bands, uint32_t words, Footprint footprint, BodySet *near)
{
    uint64_t in_columns[BODY_WORDS];
    uint64_t in_rows[BODY_WORDS];
    band_union(bands->columns, words, footprint.columns, in_columns);
    band_union(bands->rows, words, footprint.rows, in_rows);
    uint32_t count = 0;
    for (uint32_t word = 0; word < words; word++) {
        near->words[count] = in_columns[word] & in_rows[word];
        near->first_slots[count] = 64 * word;
        count += near->words[count] != 0;
    }
    near->words[count] = 0;
}

/* Lists the other marked bodies whose bounds overlap this one's, in order, and returns their count.
 */
static inline uint32_t bands_query(const Bands *bands, uint32_t slot, uint16_t *found)
{
    BodySet near;
    if (bands->words == 1) {
        bands_query_words(bands, 1, bands_footprint(bands, slot), &near);
    } else {
        bands_query_words(bands, BODY_WORDS, bands_footprint(bands, slot), &near);
    }
    Bounds own = bands->bounds[slot];
    uint32_t count = 0;
    uint32_t word = 0;
    for (uint64_t bits = near.words[0]; bits != 0;) {
        uint32_t other = near.first_slots[word] + (uint32_t)__builtin_ctzll(bits);
        bits &= bits - 1;
        uint64_t is_spent = bits == 0;
        bits |= near.words[word + 1] & -is_spent;
        word += (uint32_t)is_spent;
        found[count] = (uint16_t)other;
        count += (uint32_t)bounds_overlap(bands->bounds[other], own) & (other != slot);
    }
    return count;
}
