/* Times contenders on a scene in turns, a short round each, so that a machine whose speed drifts
 * slows them all alike. Every one plays the same ticks. */
#pragma once

#include "tests/bench/contender.h"

enum { MAX_ROUNDS = 21, MAX_CONTENDERS = 12 };

typedef struct Plan {
    uint32_t rounds;
    uint32_t ticks; /* in a round */
} Plan;

typedef struct Result {
    const char *engine, *variant;
    bool escaped;
    size_t snapshot_bytes;
    double ns[TASK_COUNT]; /* the median round's; 0 where the engine lacks the task */
} Result;

/* Closes the contenders. */
void race(Contender **contenders, size_t count, Plan plan, Result *results);
