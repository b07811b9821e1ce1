/* Asks the CPU to bring memory into its cache, without waiting for it. */
#pragma once

#include <stddef.h>
#include <stdint.h>

enum { CACHE_LINE_BYTES = 64 };

/* The memory need not be valid, and `start` may be NULL. */
static inline void prefetch_bytes(const void *start, size_t size)
{
    for (uintptr_t at = (uintptr_t)start & -(uintptr_t)CACHE_LINE_BYTES;
         start != NULL && at < (uintptr_t)start + size; at += CACHE_LINE_BYTES) {
        __builtin_prefetch((const void *)at); /* NOLINT(performance-no-int-to-ptr) */
    }
}
