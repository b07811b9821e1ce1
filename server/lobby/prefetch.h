/* Fetches the lobby's side of the next rooms into the cache, as the netcode library does its own.
 */
#pragma once

#include "server/lobby/room.h"

/* Call it before each room's tick. */
void room_prefetch_after(const Room *room, const NetServer *server);
