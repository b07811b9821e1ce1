/* Holds resting and sliding balls against what they touch, by sequential impulses. */
#pragma once

#include "world.h"

/* Drops the contacts that will bounce or are parting, and solves the rest. It changes velocities
 * only, and lists the balls concerned in `pushed`. */
void phys_solve_contacts(PhysWorld *world);
