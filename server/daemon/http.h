/* The read-only HTTP routes. No private room's code is in any of them. */
#pragma once

#include "server/daemon/daemon.h"

#include <event2/event.h>

typedef struct Http Http;

/* Listens on the address of --http. `sql` may have no database. Returns NULL on failure. */
Http *http_open(struct event_base *base, Daemon *daemon, Sql *sql, Error *error);
void http_close(Http *http);
