/* Takes a room from its lobby through a countdown, a match and a result, and back. A private room
 * waits until its players are ready, and a public one starts by itself. */
#pragma once

#include "server/lobby/rooms.h"

/* The world that a new room starts with, for the caller to free. */
World *match_flow_first_world(Server *server, const Table *table, const Setup *setup);

/* Whatever has happened since the last tick takes effect here, and replaces the world at most once.
 */
void match_flow_before_tick(Server *server, Room *room);
