/* Validation of everything that comes from the caller or from received bytes.
 *
 * Checks are listed one after another on a Check, which keeps the first failure. */
#pragma once

#include "state.h"

typedef struct Check {
    const Tolerance *tolerance;
    PhysError error;
} Check;

static inline void check_that(Check *check, bool holds, PhysError otherwise)
{
    if (!holds && check->error == PHYS_OK) {
        check->error = otherwise;
    }
}

static inline void check_range(Check *check, float value, float low, float high)
{
    if (!(value >= low && value <= high)) {
        check_that(check, false, isfinite(value) ? PHYS_ERROR_OUT_OF_RANGE : PHYS_ERROR_NOT_FINITE);
    }
}

/* Checks a position, velocity or acceleration. */
static inline void check_vec(Check *check, PhysVec v)
{
    check_range(check, v.x, -check->tolerance->limit, check->tolerance->limit);
    check_range(check, v.y, -check->tolerance->limit, check->tolerance->limit);
}

void phys_check_memory(Check *check, const void *memory, size_t size, size_t needed);
void phys_check_shape(Check *check, const PhysShape *shape);
void phys_check_surface(Check *check, const PhysSurface *surface, const RoundBox *box);
void phys_check_settings(Check *check, const PhysSettings *settings);

/* Checks everything that a step relies on in a live body. */
void phys_check_body(Check *check, const Body *body);
