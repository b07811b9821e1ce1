/* One tick of one room: play the inputs that have come, and tell every member. */
#pragma once

#include "netcode/server/internal.h"

void tick_room(NetRoom *room);
