/* The front's port for its game servers. `GET /key` gives its public key, and `POST /report` takes
 * a report from a server that Agones lists, and answers with its orders. For the admin thread. */
#pragma once

#include "server/daemon/admin_request.h"

#include <event2/event.h>

typedef struct FleetPort FleetPort;

/* NULL on failure. */
FleetPort *fleet_port_open(struct event_base *base, Admin *admin, Error *error);

/* NULL is allowed. */
void fleet_port_close(FleetPort *port);
