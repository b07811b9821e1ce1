/* Who has a seat: newcomers, the queue, the loser who makes way, and players who sit out. */
#pragma once

#include "server/lobby/room.h"

/* The seat that this key could take just now, or NO_SEAT. In a match nobody has two seats, and no
 * seat has two people. A bot's seat in a match that takes no latecomers can be had, and
 * match_flow.h then starts anew. `key` may be NULL, for any stranger. */
uint32_t seating_free_seat(const Room *room, const NetPublicKey *key);

/* Gives the free seats to the first in the queue. */
void seating_fill(Room *room);

/* Likewise, and the member does not queue. `why` is for it, or NULL. */
void seating_sit_out(Member *member, const char *why);

/* After a result: if anyone waits, the winner stays on and the player in last place makes way. */
void seating_rotate(Room *room);

/* In a match: takes the seat of a player who is idle while others wait for them. */
void seating_replace_the_idle(Room *room, uint32_t idle_seconds);

/* Before a public room's match: takes the seats of those who are away or idle. */
void seating_drop_the_absent(Room *room, uint32_t idle_seconds);

/* Takes an idle player's seat, and tells them. */
void seating_drop_idle(Member *player);
