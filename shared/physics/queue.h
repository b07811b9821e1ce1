/* Each ball's next impact, and the earliest of them all.
 *
 * It is a tournament tree with a leaf for each slot: a ball's new impact replaces its old one with
 * no search and no branch. A step drains it, so it needs no clearing. */
#pragma once

#include "state.h"

#include <string.h>

/* Time, ball and other in one integer, which orders by all three: floats that are not negative
 * order as their bits do. */
typedef uint64_t Impact;
#define NO_IMPACT UINT64_MAX

typedef struct Queue {
    Impact *nodes; /* the root is at 1, and the leaves start at leaf_count */
    uint32_t leaf_count;
} Queue;

static inline Impact impact_at(float time, uint32_t ball, Ref other)
{
    uint32_t bits = 0;
    memcpy(&bits, &time, sizeof bits);
    return (uint64_t)bits << 32 | ball << 16 | other;
}

static inline float impact_time(Impact impact)
{
    uint32_t bits = (uint32_t)(impact >> 32);
    float time = 0;
    memcpy(&time, &bits, sizeof time);
    return time;
}

static inline uint32_t impact_ball(Impact impact)
{
    return (uint32_t)impact >> 16;
}

static inline Ref impact_other(Impact impact)
{
    return (Ref)impact;
}

static inline Impact earlier_impact(Impact a, Impact b)
{
    return a < b ? a : b;
}

static inline Impact queue_first(const Queue *queue)
{
    return queue->nodes[1];
}

static inline void queue_set(Queue *queue, uint32_t ball, Impact impact)
{
    uint32_t node = queue->leaf_count + ball;
    if (queue->nodes[node] == impact) {
        return;
    }
    for (; node > 1; node /= 2) {
        queue->nodes[node] = impact;
        impact = earlier_impact(impact, queue->nodes[node ^ 1]);
    }
    queue->nodes[1] = impact;
}
