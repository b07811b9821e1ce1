/* Lays arrays out in the caller's one block of memory.
 *
 * The same code runs twice: with no memory to learn the size, then with it to place the arrays. */
#pragma once

#include <stddef.h>
#include <stdint.h>

typedef struct Arena {
    uint8_t *memory; /* NULL while measuring */
    size_t used;
} Arena;

static inline void *arena_take(Arena *arena, size_t count, size_t item_size)
{
    size_t start = arena->used;
    arena->used += (count * item_size + 15) & ~(size_t)15;
    return arena->memory != NULL ? arena->memory + start : NULL;
}
