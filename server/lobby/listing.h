/* The public rooms, for someone who is choosing one. */
#pragma once

#include "server/lobby/rooms.h"

/* Tells the client of the rooms with the most people, the busiest first. */
void listing_send(const Server *server, NetJoin *join);
