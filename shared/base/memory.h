/* Allocation of small, bounded things, where the only answer to failure is to stop. */
#pragma once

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
