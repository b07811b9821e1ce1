/* A game server's link to its front. About once a second it posts a report, with its census and its
 * outbox, and follows the answer. It runs on the admin thread, and no match waits for it. */
#pragma once

#include "server/daemon/daemon.h"

#include <event2/event.h>

typedef struct FrontLink FrontLink;

FrontLink *front_link_start(struct event_base *base, Daemon *daemon);

/* NULL is allowed. */
void front_link_free(FrontLink *link);
