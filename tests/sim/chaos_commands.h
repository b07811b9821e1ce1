/* Commands that a seed picks, sensible or not, from any member of a room. */
#pragma once

#include "tests/sim/sim.h"

/* False if the player has no connection just now. */
bool chaos_send_command(Player *player, uint32_t *random);

/* Does what a person does sooner or later: takes a seat again, gets ready, and ends a pause. */
void chaos_get_on_with_it(Player *player);
