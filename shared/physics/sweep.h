/* Looks along balls' paths for what they touch and what they will hit first.
 *
 * The time of an impact depends only on the two things in it, never on how they were found. That is
 * why the grid and brute force give the same bytes. */
#pragma once

#include "world.h"

/* At the start of a step: lists every contact and queues every ball's first impact. */
void phys_sweep_survey(PhysWorld *world);

/* Empties the queue, for another survey. */
void phys_sweep_forget(PhysWorld *world);

/* Voids the impacts predicted against a ball's old path, and makes its new one known. Where several
 * paths change at once, announce them all before predicting any. */
void phys_sweep_announce(PhysWorld *world, uint32_t ball);

/* Queues the first impact of a ball that has not moved yet, or stalls it if the work is spent. */
void phys_sweep_revise(PhysWorld *world, uint32_t ball);

/* Queues the ball's next impact in the rest of the step. If that spends the work, it may miss one.
 */
void phys_sweep_predict(PhysWorld *world, uint32_t ball);
