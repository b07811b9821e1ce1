/* When a player must make way for the queue: after losing a match, and after idling. */
#pragma once

#include "server/lobby/room.h"

/* After each tick. With 0 seconds, idling costs no seat. */
void rotation_tend(Room *room, uint32_t idle_seconds);
