/* Finds the bodies near a ball's path.
 *
 * Space is cut into columns and rows, and each has a bit for every body whose path crosses it. The
 * bodies near a path are those in one of its columns and in one of its rows. Bands repeat, so space
 * needs no bounds, and bits are only added during a step, so the answer is always a superset.
 *
 * A step's time goes mostly on mispredicted branches, so these loops have fixed lengths wherever
 * they can, even at the price of doing some work twice. */
#pragma once

#include "lanes.h"

#include <string.h>

enum { BODY_WORDS = PHYS_MAX_BODIES / 64 };

/* A set of body slots, stored as its non-zero 64-bit words followed by one zero word. */
typedef struct BodySet {
    uint64_t words[BODY_WORDS + 1];
    uint32_t first_slots[BODY_WORDS + 1];
} BodySet;

typedef struct BandRange {
    uint32_t first, last; /* inclusive, and taken modulo the count of bands */
} BandRange;

/* The bands of a path: its first column, first row, last column and last row. */
typedef Ints Footprint;

typedef struct Bands {
    Footprint *footprints; /* by slot, of the latest path */
    uint64_t *columns;     /* band_count * words */
    uint64_t *rows;
    uint32_t words; /* for each band in this step */
    float inverse_width;
    uint64_t visible[BODY_WORDS]; /* the bodies that a query may find */
} Bands;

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

static inline void bands_set_path(Bands *bands, uint32_t slot, PhysVec from, PhysVec travel,
                                  float radius)
{
    const Floats sides = {1, 1, -1, -1};
    Floats start = (Floats){from.x, from.y, from.x, from.y} * sides;
    Floats end = start + (Floats){travel.x, travel.y, travel.x, travel.y} * sides;
    Floats bounds = lanes_min(start, end) - radius; /* left, top, -right, -bottom */
    /* The bias is more bands than the limits on position, size and speed allow, so no index is
     * negative. */
    const float bias = 2 * PHYS_MAX_LENGTHS;
    bands->footprints[slot] =
        __builtin_convertvector(bounds * (sides * bands->inverse_width) + bias, Ints);
}

static inline BandRange band_columns(const Bands *bands, uint32_t slot)
{
    return (BandRange){(uint32_t)bands->footprints[slot][0], (uint32_t)bands->footprints[slot][2]};
}

static inline BandRange band_rows(const Bands *bands, uint32_t slot)
{
    return (BandRange){(uint32_t)bands->footprints[slot][1], (uint32_t)bands->footprints[slot][3]};
}

/* Whether the band, which is after the range's first, is before its last and is no repeat. */
static inline bool band_is_inside(BandRange range, uint32_t band, uint32_t words)
{
    return band < range.last && band - range.first < band_count(words);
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
    for (uint32_t band = range.first + 1; band_is_inside(range, band, words); band++) {
        bits[band_start(band, words)] |= bit;
    }
}

static inline void bands_mark(Bands *bands, uint32_t slot)
{
    BandRange columns = band_columns(bands, slot);
    BandRange rows = band_rows(bands, slot);
    if (bands->words == 1) {
        band_mark(bands->columns, 1, columns, slot);
        band_mark(bands->rows, 1, rows, slot);
    } else {
        band_mark(bands->columns, BODY_WORDS, columns, slot);
        band_mark(bands->rows, BODY_WORDS, rows, slot);
    }
}

static inline void band_union(const uint64_t *bits, uint32_t words, BandRange range,
                              uint64_t *restrict any)
{
    for (uint32_t word = 0; word < words; word++) {
        any[word] = bits[band_start(range.first, words) + word] |
                    bits[band_start(range.last, words) + word];
    }
    for (uint32_t band = range.first + 1; band_is_inside(range, band, words); band++) {
        for (uint32_t word = 0; word < words; word++) {
            any[word] |= bits[band_start(band, words) + word];
        }
    }
}

/* `words` is a constant wherever this is inlined. */
static inline __attribute__((always_inline)) void
bands_query_words(const Bands *bands, uint32_t words, uint32_t slot, BodySet *near)
{
    uint64_t in_columns[BODY_WORDS];
    uint64_t in_rows[BODY_WORDS];
    band_union(bands->columns, words, band_columns(bands, slot), in_columns);
    band_union(bands->rows, words, band_rows(bands, slot), in_rows);
    uint32_t count = 0;
    for (uint32_t word = 0; word < words; word++) {
        near->words[count] = in_columns[word] & in_rows[word] & bands->visible[word];
        near->first_slots[count] = 64 * word;
        count += near->words[count] != 0;
    }
    near->words[count] = 0;
}

/* Lists the visible bodies that share a column and a row with this one, in order, and returns their
 * count. It may be among them itself. */
static inline uint32_t bands_query(const Bands *bands, uint32_t slot, uint16_t *found)
{
    BodySet near;
    if (bands->words == 1) {
        bands_query_words(bands, 1, slot, &near);
    } else {
        bands_query_words(bands, BODY_WORDS, slot, &near);
    }
    uint32_t count = 0;
    uint32_t word = 0;
    for (uint64_t bits = near.words[0]; bits != 0;) {
        uint32_t other = near.first_slots[word] + (uint32_t)__builtin_ctzll(bits);
        bits &= bits - 1;
        uint64_t is_spent = bits == 0;
        bits |= near.words[word + 1] & -is_spent;
        word += (uint32_t)is_spent;
        found[count++] = (uint16_t)other;
    }
    return count;
}

/* For bands of one word: the bodies that share a column and a row with this one. */
static inline uint64_t bands_query_word(const Bands *bands, uint32_t slot)
{
    uint64_t in_columns = 0;
    uint64_t in_rows = 0;
    band_union(bands->columns, 1, band_columns(bands, slot), &in_columns);
    band_union(bands->rows, 1, band_rows(bands, slot), &in_rows);
    return in_columns & in_rows;
}
