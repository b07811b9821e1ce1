/* How a client reaches a server on the network. route_udp.c does so by ENet, and the page by the
 * browser's transport. */
#pragma once

#include "proto/carom/network.h"

/* A zeroed Route is safe to close. */
typedef struct Route {
    NetTransport *transport;
    NetAddress server;      /* for the client to connect to */
    NetLagProxy *lag_proxy; /* or NULL */
} Route;

/* `conditions` are those of a simulated bad link, or NULL. Close the route even if this fails. */
bool route_open(Route *route, NetAddress server, const NetConditions *conditions, uint32_t seed,
                Error *error);
void route_close(Route *route);

/* Call it before and after each update of the client. */
void route_update(Route *route);
