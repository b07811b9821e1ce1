/* Rooms across a restart of the server: drained before it, and restored and woken after it. */
#pragma once

#include "base/time_units.h"
#include "server/lobby/rooms.h"

/* How long a player's place is held, and how long in a restored room until play goes on. */
#define HOLD_PLACE_US (60 * SECOND_US)
#define AWAIT_RESTART_US (600 * SECOND_US)

/* See server_restore_room. */
bool restart_restore_room(Server *server, const SavedRoom *saved, Error *error);

/* Wakes the room if it is restored and a player is back, and pauses it if the server is draining
 * and its match is over. */
void restart_before_tick(const Server *server, Room *room);
