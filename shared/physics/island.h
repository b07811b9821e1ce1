/* Keeps the solver from adding energy.
 *
 * It starts from the last step's impulses and stops after a few iterations, so just after something
 * has landed on a pile it can push too hard. An island of touching balls that came out with more
 * energy than it had is slowed as a whole, which opens no contact and closes none. */
#pragma once

#include "world.h"

/* Call it after the solver. It works on the balls that the solver pushed. */
void phys_islands_limit_energy(PhysWorld *world);
