#include "proto/common/input_ring.h"

bool input_ring_init(InputRing *ring, const NetAllocator *allocator, const GameSpec *game,
                     uint32_t slot_count, uint32_t capacity)
{
    /* A row starts with an array of the game's inputs, so it is aligned as they might need. */
    size_t input_size = game->def.input_size;
    size_t alignment = input_size & ~(input_size - 1);
    alignment = alignment < alignof(max_align_t) ? alignment : alignof(max_align_t);
    size_t row_size = (slot_count * (input_size + 1) + alignment) / alignment * alignment;
    *ring = (InputRing){allocator_take(allocator, capacity, row_size), capacity, slot_count,
                        input_size, row_size};
    return ring->rows != NULL;
}

void input_ring_release(InputRing *ring, const NetAllocator *allocator)
{
    allocator_release(allocator, ring->rows);
    *ring = (InputRing){0};
}

bool input_ring_grow(InputRing *ring, const NetAllocator *allocator, NetTick end)
{
    InputRing grown = *ring;
    grown.capacity *= 2;
    grown.rows = allocator_take(allocator, grown.capacity, grown.row_size);
    if (grown.rows == NULL) {
        return false;
    }
    for (NetTick tick = end - ring->capacity; tick != end; tick++) {
        memcpy(input_ring_row(&grown, tick), input_ring_row(ring, tick), ring->row_size);
    }
    input_ring_release(ring, allocator);
    *ring = grown;
    return true;
}

void input_ring_repeat(InputRing *ring, NetTick tick)
{
    memcpy(input_ring_row(ring, tick), input_ring_row(ring, tick - 1),
           input_ring_inputs_size(ring));
    memset(input_ring_changes(ring, tick), 0, ring->slot_count + 1);
}

void input_ring_set_idle(InputRing *ring, const GameSpec *game, NetTick tick)
{
    for (uint32_t slot = 0; slot < ring->slot_count; slot++) {
        memcpy(input_ring_input(ring, tick, slot), game->idle_input, ring->input_size);
    }
}
