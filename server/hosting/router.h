/* A home router that forwards ports when it is asked to. Every function here can block for seconds.
 */
#pragma once

#include "proto/carom/network.h"

typedef struct Mapping {
    bool is_tcp;
    uint16_t inside_port, outside_port;
    uint32_t lease_seconds;
} Mapping;

typedef struct Router Router;

struct Router {
    const char *protocol; /* its name, for people */
    /* Sets its address on the Internet's side, or zeros if it has none. False with no answer. */
    bool (*outside_address)(Router *router, NetAddress *address);
    /* Adds or renews the mapping. The router may change its outside port and its lease. */
    bool (*map)(Router *router, Mapping *mapping);
    void (*unmap)(Router *router, const Mapping *mapping);
    void (*close)(Router *router);
};

/* Both return NULL if no router answers. `bound` is the address that the server listens on. */
Router *nat_pmp_find(void);
Router *upnp_find(NetAddress bound);
