/* Counts of durations, in buckets that each reach twice as far as the last. */
#pragma once

#include <stdint.h>

enum { HISTOGRAM_BUCKETS = 10 };

/* Set `first_us`, and the rest to zero. */
typedef struct Histogram {
    int64_t first_us; /* the first bucket's reach */
    uint64_t buckets[HISTOGRAM_BUCKETS];
    uint64_t count; /* with those beyond the last */
    int64_t sum_us;
} Histogram;

static inline void histogram_add(Histogram *histogram, int64_t duration_us)
{
    int bucket = 0;
    while (bucket < HISTOGRAM_BUCKETS && duration_us > histogram->first_us << bucket) {
        bucket++;
    }
    if (bucket < HISTOGRAM_BUCKETS) {
        histogram->buckets[bucket]++;
    }
    histogram->count++;
    histogram->sum_us += duration_us;
}
