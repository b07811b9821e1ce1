/* Allocation that aborts the program when memory runs out. It is for small, bounded sizes. */
#pragma once

#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>

static inline void *must_have(void *allocated)
{
    if (allocated == NULL) {
        fputs("out of memory\n", stderr);
        abort();
    }
    return allocated;
}

/* Returns a zeroed array of `count` elements, which the caller frees. */
static inline void *must_allocate(size_t count, size_t size)
{
    return must_have(calloc(count > 0 ? count : 1, size));
}

/* Returns the array, perhaps moved, with room for one element more than its `count`. The array must
 * have begun as NULL and have grown only by must_grow. */
static inline void *must_grow(void *array, size_t count, size_t size)
{
    bool is_full = (count & (count - 1)) == 0;
    return is_full ? must_have(realloc(array, (count > 0 ? 2 * count : 1) * size)) : array;
}
