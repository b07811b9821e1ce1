/* The requests that an operator can make, and their answers, as JSON.
 *
 * A request has a `verb`, and perhaps an `operand`, `by`, `seconds`, `reason` and `room`. An answer
 * has an `error`, a `message` or `rows`. */
#pragma once

#include "server/daemon/daemon.h"

#include <jansson.h>

/* Carries out a request, and returns the answer, which the caller frees. */
json_t *admin_handle_request(Daemon *daemon, sqlite3 *database, const json_t *request);

json_t *room_as_json(const RoomInfo *room);

/* If the date has been set, moves the bans of this run with it, and stores them again. */
void admin_follow_date(Daemon *daemon, sqlite3 *database);
