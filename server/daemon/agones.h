/* A server's life under Agones: it publishes its key, says that it is ready and that it is healthy,
 * follows its list of rooms, gives each back when it is over, and stops when it has been used and
 * is empty. */
#pragma once

#include "server/daemon/daemon.h"

#include <event2/event.h>

typedef struct Agones Agones;

/* Starts talking to the sidecar from the event loop. NULL on failure. */
Agones *agones_open(struct event_base *base, Daemon *daemon, Error *error);

/* Tells Agones that the server has stopped. The event loop ends with the reply, or after a second
 * without one. */
void agones_shut_down(Agones *agones);

void agones_close(Agones *agones);
