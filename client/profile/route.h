/* How a client reaches a server on the network. route_udp.c does so by ENet, and the page by the
 * browser's transport. */
#pragma once

#include "proto/carom/messages.h"
#include "proto/carom/network.h"

/* A zeroed Route is safe to close. */
typedef struct Route {
    NetTransport *transport;
    NetAddressList server;                       /* for the client to connect to */
    NetLagProxy *lag_proxies[NET_MAX_ADDRESSES]; /* one for each of those, or all NULL */
    bool is_fixed;                               /* its addresses are not the server's own */
} Route;

/* `conditions` are those of a simulated bad link, or NULL. Close the route even if this fails. */
bool route_open(Route *route, const NetAddressList *server, const NetConditions *conditions,
                uint32_t seed, Error *error);

/* Likewise to a fleet's game server. */
bool route_open_referred(Route *route, const Referral *referral, const NetConditions *conditions,
                         uint32_t seed, Error *error);

void route_close(Route *route);

/* The referral must have been checked. */
static inline NetAddress referral_address(const Referral *referral)
{
    NetAddress address = {0};
    net_address_parse(referral->host, 0, &address);
    address.port = (uint16_t)referral->port;
    return address;
}

/* Call it before and after each update of the client. */
void route_update(Route *route);
