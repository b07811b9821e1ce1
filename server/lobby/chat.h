/* A room's chat. A private room keeps its last few lines, for members who come back. */
#pragma once

#include "server/lobby/room.h"

/* Passes a line on to everyone in the member's room, or else tells the member why not. */
void chat_say(Member *member, const char *text, int64_t now_us);

/* Sends a member who has resumed the kept lines that were said since it first came. */
void chat_catch_up(const Member *member);
