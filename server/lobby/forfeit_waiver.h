/* In a fleet, the front moves the players of a game server that seems dead. If that server was only
 * stalled or cut off, their leaving is not their doing, and must cost them no rating. */
#pragma once

#include "server/lobby/rooms.h"

/* Call it before the server hears what has arrived, and before its time is advanced. */
void forfeit_waiver_note_stall(Server *server, int64_t now_us);

/* Excuses everyone, or only those who are out of touch. */
void forfeit_waiver_grant(Server *server, bool is_for_everyone, int64_t now_us);

/* Ends the excuses of those who have turned out to be there. Call it about once a second. */
void forfeit_waiver_update(Room *room, int64_t now_us);
