/* Moves balls out of what they overlap: where they were made or placed, where a shape was switched
 * on, or where a kinematic body has run over them. Velocities stay as they are, and no ball is put
 * through scenery that it was clear of. */
#pragma once

#include "world.h"

/* Ejects the balls that the world's contacts show to overlap. The contacts are out of date
 * afterwards. */
void phys_eject_overlaps(PhysWorld *world);
