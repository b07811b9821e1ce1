/* Gives everyone in a room a name that the others can tell apart. */
#pragma once

#include "server/lobby/room.h"

/* Writes the name that was asked for, with a number after it if it looks like another member's or
 * like one that the game itself uses. `asker` is the key of who will have it. */
void room_choose_name(const Room *room, const NetPublicKey *asker, const char *wanted,
                      char name[NAME_SIZE]);
