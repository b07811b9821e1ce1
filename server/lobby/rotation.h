/* When a player must make way for the queue: after losing a match, and after idling. */
#pragma once

#include "server/lobby/room.h"

/* Call it after each step. With 0 seconds, idling costs no seat. */
void rotation_after_step(Room *room, const TickInputs *inputs, uint32_t idle_seconds);
