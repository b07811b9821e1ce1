/* A room's chat. A private room keeps its last few lines, for members who come back. */
#pragma once

#include "server/lobby/rooms.h"

/* Passes a line on to everyone in the member's room, or else tells the member why not. */
void chat_say(const Server *server, Member *member, const char *text);

/* Sends a member who has resumed the kept lines that were said since it first came. */
void chat_catch_up(const Member *member);

/* Leaves lines out of checkpoints from half the time for which chat is kept, so that no copy of a
 * line outlasts the operator's record of it. Returns whether the last checkpoint has such a line.
 */
bool chat_expire(const Server *server, Room *room);
