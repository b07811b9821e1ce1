/* Lays arrays out in the caller's one block of memory.
 *
 * The same code runs twice: with no memory to learn the size, then with it to place the arrays. */
#pragma once

#include <stddef.h>
#include <stdint.h>

typedef struct BumpAllocator {
    uint8_t *memory; /* NULL while measuring */
    size_t used;
} BumpAllocator;

static inline void *bump_take(BumpAllocator *bump, size_t count, size_t item_size)
{
    size_t start = bump->used;
    bump->used += (count * item_size + 15) & ~(size_t)15;
    return bump->memory != NULL ? bump->memory + start : NULL;
}
