/* When a rollback moves something, it is drawn where it was and eased to where it is, within about
 * 100 ms. The world knows nothing of this. */
#pragma once

#include "game/table.h"

/* Zero has nothing to fade. */
typedef struct ErrorSmoothing {
    PhysVec offset; /* from the true place to the drawn one */
} ErrorSmoothing;

/* Takes on a correction, and lets time pass. False if it was too large to fade, and is shown. */
bool smoothing_update(ErrorSmoothing *fade, PhysVec was, PhysVec is, double elapsed_ticks);

/* For a ball that was drawn at `drawn` and is truly at `place`: shortens the offset so that the
 * ball is in no wall. False if it cannot get there without passing one, and the offset is given up.
 */
bool smoothing_keep_clear(ErrorSmoothing *fade, const Table *table, PhysVec drawn, PhysVec place);

static inline bool smoothing_is_on(const ErrorSmoothing *fade)
{
    return fade->offset.x != 0 || fade->offset.y != 0;
}
