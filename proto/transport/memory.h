/* A simulated network in virtual time: links with no sockets, reproducible from a seed.
 *
 * It keeps ENet's promises and its costs in round trips. A lost reliable message is sent again
 * after a timeout and holds up those behind it. Unlike ENet it never gives up on a silent peer. */
#pragma once

#include "proto/transport/net_conditions.h"
#include "proto/transport/transport.h"

typedef struct SimNetwork SimNetwork;

SimNetwork *sim_network_create(uint32_t seed);

/* Its links must be freed first. */
void sim_network_free(SimNetwork *network);

/* The time given to a poll is its caller's own clock, which may drift. This is the true one. */
void sim_network_set_time(SimNetwork *network, int64_t now_us);

Link *sim_link_open(SimNetwork *network, Address address, uint32_t max_peers);

/* For all that this link sends and receives. Where both ends have weather, it adds up. */
void sim_link_set_weather(Link *link, const Weather *weather);

/* The same for each way alone, which takes half of its weather's round trip. */
void sim_link_set_routes(Link *link, const Weather *outgoing, const Weather *incoming);

/* As a router does that forgets a mapping: nobody is told, and its connections go dead. */
void sim_link_move(Link *link, Address address);

/* With the headers that IP, UDP and ENet would add, and lost datagrams included. */
typedef struct Traffic {
    uint64_t sent_bytes;
    uint64_t offered_bytes; /* sent to it */
} Traffic;

Traffic sim_link_traffic(const Link *link);

/* Sees each message that the link sends, before the weather does. It may send more. */
typedef void SimTap(void *context, PeerId peer, Lane lane, Bytes bytes);
void sim_link_set_tap(Link *link, SimTap *tap, void *context);
