/* A pause that the players agree on. It begins when all of them who are present have asked for it,
 * and ends when none of them still does, or when its time is up. */
#pragma once

#include "server/lobby/room.h"

/* Asks for a pause, or to go on. */
bool pause_request(Member *member, bool wants_pause, Error *error);

void pause_before_tick(Room *room);
