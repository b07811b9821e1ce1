/* Rooms and boards as JSON, for the HTTP routes, the admin commands and the landing page. The
 * caller frees what these return. */
#pragma once

#include "server/daemon/daemon.h"
#include "server/storage/boards.h"

#include <jansson.h>

json_t *room_as_json(const RoomInfo *room);

/* An array of at most `most`. It takes the lock. */
json_t *public_rooms_as_json(Daemon *daemon, size_t most);

/* An array of rows, which is empty without a database. NULL on failure. */
json_t *board_as_json(Sql *sql, const BoardQuery *query, Error *error);

/* Parses JSON that the database has written, and frees the text. NULL if that is NULL. */
json_t *json_from_database(char *text, Error *error);
