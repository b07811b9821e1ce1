/* Rooms that the operator sets up in advance, as for a tournament. A reservation is only a promise
 * of what the room with its code will be: the room opens when someone comes, and closes when all
 * have left, as often as that happens. */
#pragma once

#include "server/lobby/config.h"
#include "server/lobby/room.h"

enum { MAX_RESERVATIONS = 1000 };

/* Checks a reservation against the tables, and gives its setup their exact names. */
bool reservation_check(Reservation *reservation, const Server *server, Error *error);

/* Whether the code can be reserved just now: it is no open room's, and there is space. */
bool server_may_reserve(const Server *server, const char *code, Error *error);

/* In place of any reservation with the same code. */
void server_reserve(Server *server, const Reservation *reservation);

/* Ends a reservation, and returns whether there was one. A room that is open goes on. */
bool server_unreserve(Server *server, const char *code);

/* The list lasts until the next change. */
const Reservation *server_reservations(const Server *server, uint32_t *count);
