/* Tells from a player's inputs whether they are away, idle or active. Someone is away when no input
 * comes, and idle when the same one keeps coming. */
#pragma once

#include "server/lobby/room.h"

/* Call it after each step. */
void activity_after_step(Room *room, const TickInputs *inputs);

/* Waiting for a match or a turn is not idling. With 0 seconds, nobody is idle. */
bool member_is_idle(const Member *member, uint32_t seconds);

/* Whether someone would want to be paired with it: it is there, and has moved lately or only just
 * come. */
bool member_is_active(const Member *member);
