/* A game server's reporter to its front. About once a second it posts a report, with its census and
 * its outbox, and follows the answer. It runs on the admin thread, and no match waits for it. */
#pragma once

#include "server/daemon/daemon.h"

#include <event2/event.h>

typedef struct FrontReporter FrontReporter;

FrontReporter *front_reporter_start(struct event_base *base, Daemon *daemon);

/* NULL is allowed. */
void front_reporter_free(FrontReporter *reporter);
