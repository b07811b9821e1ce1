/* A replay segment: a short stretch of a match, as cheap to collect as it can be. A replay's chunk
 * is made from it later, on whatever thread has the time. */
#pragma once

#include "game/world.h"
#include "proto/carom/limits.h"

/* Short enough that a segment is on disk within 2 s of its first tick, counting the time to write
 * it. */
enum { SEGMENT_TICKS = 100 };

/* A segment and its keyframe are one allocation, which the owner passes to free(). */
typedef struct ReplaySegment {
    const Table *table; /* borrowed */
    Tick first_tick;
    uint32_t count;
    TickInputs inputs[SEGMENT_TICKS];
    uint32_t hashes[SEGMENT_TICKS];   /* the world's, low 32 bits, after each step */
    char names[MAX_SEATS][NAME_SIZE]; /* for the owner to fill in, like `left_seats` */
    uint32_t left_seats;              /* as in ReplayChunk */
    size_t keyframe_size;
    uint8_t keyframe[]; /* the world at `first_tick`, exported */
} ReplaySegment;

ReplaySegment *segment_start(const World *world);

/* Adds a tick, and returns whether the segment is now full. */
bool segment_add(ReplaySegment *segment, const TickInputs *inputs, uint32_t hash);

/* One hash of a segment's 32-bit hashes. It checks the bits that a replay drops, since that keeps
 * only 16 of each. */
uint64_t segment_chain(const uint32_t *hashes, uint32_t count);
