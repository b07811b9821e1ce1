/* The inputs of recent ticks, in a ring that is indexed by tick.
 *
 * Each tick has a row: every slot's input, then every slot's NetSlotChange, then a byte that is 1
 * for an interruption. Rows are padded with zeros, so two can be compared with memcmp. */
#pragma once

#include "proto/common/allocator.h"
#include "proto/common/game_spec.h"

enum { MAX_ROW_SIZE = NET_MAX_SLOTS * (NET_MAX_INPUT_SIZE + 1) + (int)alignof(max_align_t) };

/* Zeros may be released. */
typedef struct InputRing {
    uint8_t *rows;
    uint32_t capacity; /* in ticks; a power of two */
    uint32_t slot_count;
    size_t input_size;
    size_t row_size;
} InputRing;

/* False without memory. */
bool input_ring_init(InputRing *ring, const NetAllocator *allocator, const GameSpec *game,
                     uint32_t slot_count, uint32_t capacity);
void input_ring_release(InputRing *ring, const NetAllocator *allocator);

/* Doubles the capacity, and keeps the rows of the ticks before `end`. False without memory. */
bool input_ring_grow(InputRing *ring, const NetAllocator *allocator, NetTick end);

/* Makes a tick's row a repeat of the inputs of the tick before, with no changes. */
void input_ring_repeat(InputRing *ring, NetTick tick);

/* Gives every slot the game's idle input at this tick. */
void input_ring_set_idle(InputRing *ring, const GameSpec *game, NetTick tick);

static inline uint8_t *input_ring_row(const InputRing *ring, NetTick tick)
{
    return ring->rows + (tick & (ring->capacity - 1)) * ring->row_size;
}

/* The size of the inputs that start a row. */
static inline size_t input_ring_inputs_size(const InputRing *ring)
{
    return ring->slot_count * ring->input_size;
}

static inline uint8_t *input_ring_input(const InputRing *ring, NetTick tick, uint32_t slot)
{
    return input_ring_row(ring, tick) + slot * ring->input_size;
}

static inline uint8_t *input_ring_changes(const InputRing *ring, NetTick tick)
{
    return input_ring_row(ring, tick) + input_ring_inputs_size(ring);
}

static inline uint8_t *input_ring_interruption(const InputRing *ring, NetTick tick)
{
    return input_ring_changes(ring, tick) + ring->slot_count;
}
