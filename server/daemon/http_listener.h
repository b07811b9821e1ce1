/* A TCP port for an HTTP server. */
#pragma once

#include "proto/carom/network.h"

#include <event2/listener.h>

/* `address` is IPv4, and gets the port that was picked for 0. NULL on failure. */
struct evconnlistener *http_listen(struct event_base *base, NetAddress *address, Error *error);
