/* Tells a room's guests what is new: the inputs played, who is there, and how their links are. */
#pragma once

#include "server/core/room.h"

/* After each tick. */
void room_publish(Room *room, int64_t now_us);

void room_tell_all(Room *room, const ToClient *message);
