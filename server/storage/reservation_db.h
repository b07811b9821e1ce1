/* The stored reservations. These calls wait for the disk, and are not for the tick thread. */
#pragma once

#include "server/lobby/reservation.h"
#include "server/storage/sql.h"

bool reservation_db_put(Sql *sql, const Reservation *reservation, Error *error);
bool reservation_db_remove(Sql *sql, const char *code, Error *error);

/* Gives each to a server that is not running yet. */
bool reservation_db_load(Sql *sql, Server *server, Error *error);
