/* Tells a room's guests what is new: the inputs played, who is there, and how their links are. */
#pragma once

#include "server/lobby/room.h"

/* After each tick. */
void room_publish(Room *room, int64_t now_us);

void room_tell_all(Room *room, const ToClient *message);

/* A line of chat from the server itself. It must be clean. */
void guest_tell_notice(Guest *guest, const char *text);

/* To everyone in the guest's room, or else tells the guest why not. */
void room_pass_on_chat(Guest *guest, const char *text, int64_t now_us);
