/* Rooms, beyond what <carom/net.h> declares of them. */
#pragma once

#include "netcode/server/internal.h"

/* Removes the members, who are told this reason, and destroys the room. */
void room_close(NetRoom *room, NetError reason, const char *text);
