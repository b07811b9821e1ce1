/* Times one engine on one scene. Every engine plays the same ticks. */
#pragma once

#include "tests/bench/engine.h"

enum { WARM_UP_TICKS = 600 };

typedef struct Plan {
    uint32_t rounds; /* the median is reported */
    uint32_t ticks;  /* in a round; a multiple of KICK_TICKS */
} Plan;

/* Zero where the engine lacks the operation. */
typedef struct Result {
    const char *engine;
    const char *variant;
    bool escaped; /* a ball left the box, so the run does not count */
    double step_ns;
    double snapshot_bytes; /* the largest */
    double snapshot_ns, restore_ns, hash_ns;
    double rollback_ns; /* a restore, then ROLLBACK_TICKS of step and snapshot */
} Result;

Plan plan_for(const FieldScene *scene, bool is_quick);

/* The engine's fastest variant in which no ball escapes. */
Result measure(const Engine *engine, const FieldScene *scene, Plan plan);

/* The same measurements, made by rapier.js. False if Node fails, which then has said why. */
bool measure_rapier(const FieldScene *scene, Plan plan, Result *result);
