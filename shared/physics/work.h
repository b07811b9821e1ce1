/* The work of a step, counted in units of about one quick rejection of a shape, so that it can be
 * limited with the same result on every machine.
 *
 * Each phase whose work has no small bound by the capacities gets PhysWorldDef.max_work. What it
 * cannot afford is put off: balls stand still for the rest of the step, and none escapes. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

enum {
    WORK_BODY_PAIR = 1,   /* two paths compared */
    WORK_SHAPE_TEST = 10, /* a ball's path against one shape, exactly */
    WORK_STRIDE = 15,     /* of conservative advancement */
    WORK_IMPACT = 50,
    DEFAULT_MAX_WORK = 2000000,
};

typedef struct Work {
    uint64_t done;  /* in this step */
    uint64_t limit; /* on `done`, in this phase */
    uint32_t per_phase;
    bool was_limited; /* in this step */
} Work;

static inline void work_start_phase(Work *work)
{
    work->limit = work->done + work->per_phase;
}

/* A caller that is told so must put something off. */
static inline bool work_is_spent(Work *work)
{
    work->was_limited |= work->done > work->limit;
    return work->done > work->limit;
}
