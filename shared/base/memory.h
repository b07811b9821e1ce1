/* Allocation of small, bounded things, where the only answer to failure is to stop. */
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

/* Zeroed. */
static inline void *must_allocate(size_t count, size_t size)
{
    return must_have(calloc(count > 0 ? count : 1, size));
}

/* Makes room for one more in an array of `count`, which began as NULL and grows only by this.
 */
static inline void *must_grow(void *array, size_t count, size_t size)
{
    bool is_full = (count & (count - 1)) == 0;
    return is_full ? must_have(realloc(array, (count > 0 ? 2 * count : 1) * size)) : array;
}
