/* Gives each match that has begun exactly one result: for the tally, for storage and for the room.
 */
#pragma once

#include "server/lobby/room.h"

/* Call it after each step. */
void results_after_step(Room *room, const TickInputs *inputs, const Events *events);

/* Ends the match that is under way, if one is, with no winner. */
void results_abandon(Room *room);

/* Call it when a member has lost its seat for good, before the member is freed. */
void results_note_leaver(const Member *member);

/* For a room that closes, and so cannot play its leavers' last half second. */
void results_close(Room *room);

/* Tells a client that has got its connection back of the result that it may have missed. */
void results_catch_up(const Member *member);
