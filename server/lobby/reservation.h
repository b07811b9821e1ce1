/* Rooms that the operator sets up in advance, as for a tournament. A reservation is only a promise
 * of what the room with its code will be: the room opens when someone comes, and closes when all
 * have left, as often as that happens. */
#pragma once

#include "server/lobby/config.h"
#include "server/lobby/room.h"

enum { MAX_RESERVATIONS = 1000 };

/* Checks a reservation against the tables, and gives its setup their exact names. */
bool reservation_check(Reservation *reservation, const Server *server, Error *error);

/* Whether there is space for a reservation of this code. */
bool server_may_reserve(const Server *server, const char *code, Error *error);

/* In place of any reservation with the same code. */
void server_reserve(Server *server, const Reservation *reservation);

/* Ends a reservation, and returns whether there was one. A room that is open goes on. */
bool server_unreserve(Server *server, const char *code);

/* Takes over an array that has been made with must_grow, in place of all reservations. */
void server_replace_reservations(Server *server, Reservation *reservations, uint32_t count);

/* The list lasts until the next change. */
const Reservation *server_reservations(const Server *server, uint32_t *count);
