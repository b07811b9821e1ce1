/* One engine, in one set-up, playing one scene, and timed a task at a time. */
#pragma once

#include "tests/bench/engine.h"

enum { WARM_UP_TICKS = 600, RAPIER_VARIANTS = 2 };

/* rapier.js has the same list. */
typedef enum Task {
    TASK_STEP,
    TASK_ROLLBACK, /* a restore, then ROLLBACK_TICKS of step and snapshot */
    TASK_SAVE,
    TASK_RESTORE,
    TASK_HASH,
    TASK_WORST_STEP, /* each step is timed alone, and the longest counts */
    TASK_COUNT,
} Task;

typedef struct Contender Contender;

struct Contender {
    const char *engine;
    const char *variant;
    bool escaped;          /* a ball left the box, so its times do not count */
    size_t snapshot_bytes; /* the largest */

    /* Does the task `count` times, and returns the nanoseconds for one; 0 if the engine lacks it.
     */
    double (*time)(Contender *self, Task task, uint32_t count);
    void (*close)(Contender *self);
};

/* Both come warmed up. */
Contender *native_open(const Engine *engine, int variant, const FieldScene *scene);

/* It can play `ticks` after the warm-up. If Node fails, which it explains, the program ends. */
Contender *rapier_open(int variant, const FieldScene *scene, uint32_t ticks);
