/* Reports the sensors that a ball enters and leaves, however briefly it is inside. */
#pragma once

#include "world.h"

/* Follows the ball's present path from its clock to `until`. */
void phys_sensors_sweep(PhysWorld *world, uint32_t ball, float until);
