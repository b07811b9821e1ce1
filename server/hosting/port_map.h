/* Has the home router forward a server's port, by NAT-PMP or else UPnP. A thread of its own asks,
 * renews and at last removes the mapping, so only port_map_free ever waits. */
#pragma once

#include "proto/carom/reach.h"

enum { DEFAULT_LEASE_SECONDS = 600 };

typedef struct PortMapDef {
    NetAddress bound; /* the server's address, with its real port */
    bool has_tcp;
    bool may_ask; /* or else no router is asked, and only the reach is worked out */
    /* A mapping is renewed three times in this long, and outlasts a crash by at most this. */
    uint32_t lease_seconds;
} PortMapDef;

typedef struct PortMap PortMap;

/* It asks only if the server is on a private network. */
PortMap *port_map_start(const PortMapDef *def);

Reach port_map_reach(PortMap *map);

/* Releases it, and waits a moment for the router. NULL is allowed. */
void port_map_free(PortMap *map);
