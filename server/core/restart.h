/* Stopping a server, and going on in the next one. Its other functions are in server.h. */
#pragma once

#include "server/core/internal.h"

/* A player has come. If the room was restored, play goes on after a countdown, and the others now
 * have only the usual time to come back. */
void restart_wake_room(const Server *server, Room *room);
