/* Frees balls from rests that only a noiseless world allows: balanced on an apex, or held in a
 * shallow wedge. Other rests, and moving balls, are never touched. */
#pragma once

#include "world.h"

/* After the solver: counts how long balls have rested on an apex or in a wedge, and starts the
 * drifts. */
void phys_rest_watch(PhysWorld *world);

/* Before phys_sweep_survey, for a ball with `escape_tries`: goes on with its climb out of a wedge.
 */
void phys_rest_escape(PhysWorld *world, uint32_t ball);
