/* A histogram of durations. Each bucket's upper bound is twice that of the bucket before. */
#pragma once

#include <stdint.h>

enum { HISTOGRAM_BUCKETS = 10 };

/* A new histogram has `first_us` set and every other field zero. */
typedef struct Histogram {
    int64_t first_us; /* the first bucket's upper bound, inclusive */
    uint64_t buckets[HISTOGRAM_BUCKETS];
    uint64_t count; /* of all durations, even those too long for the last bucket */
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
