/* Carom's messages to clients: who is in a room, and what is said there. */
#pragma once

#include "server/lobby/room.h"

/* To a client whose join is being decided. */
void join_send(NetJoin *join, const ToClient *message);

/* A member that is not connected misses these. */
void room_send_to_all(const Room *room, const ToClient *message);

/* A line of chat from the server itself. The text must be clean. */
void member_send_notice(const Member *member, const char *text);

/* Passes a line on to everyone in the member's room, or else tells the member why not. */
void room_pass_on_chat(Member *member, const char *text, int64_t now_us);

/* Tells everyone who is in the room, if that has changed. */
void room_send_roster(Room *room);
