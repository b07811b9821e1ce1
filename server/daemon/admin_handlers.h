/* What an operator can order, and the answers, as JSON.
 *
 * An order has a `verb`, and perhaps an `operand`, `by`, `seconds`, `reason` and `room`. An answer
 * has an `error`, a `message` or `rows`. */
#pragma once

#include "server/daemon/daemon.h"

#include <jansson.h>

/* The caller frees the answer. */
json_t *admin_handle_request(Daemon *daemon, sqlite3 *database, const json_t *request);

json_t *room_as_json(const RoomInfo *room);
