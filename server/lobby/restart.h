/* Stopping a server, and going on in the next one. Its other functions are in server.h. */
#pragma once

#include "server/lobby/internal.h"

/* Before each tick of a room: wakes it if it is restored and a player is back, and pauses it if the
 * server is draining and its match is over. */
void restart_tend_room(const Server *server, Room *room);
