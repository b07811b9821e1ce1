/* Writes down what happens in a match, in `Room.match`: who played and who left, how much a bot
 * played for them, and the figures that tell its story. */
#pragma once

#include "server/lobby/room.h"

/* For a world in which play has begun. */
void scoresheet_open(Room *room);

/* Call it after each later step, up to the one that ends the match. */
void scoresheet_after_step(Room *room, const TickInputs *inputs, const Events *events);

/* Sets the outcome and the winner, by the world. */
void scoresheet_close(Room *room);

/* The same for a match that is cut short. `winner` is NO_SEAT unless it is a forfeit. */
void scoresheet_close_early(Room *room, uint32_t winner);
