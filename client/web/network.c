/* The page joins only the server that it came from, which its dialer knows how to reach, and the
 * game servers that this refers it to. */
#include "base/memory.h"
#include "client/profile/lookup.h"
#include "client/profile/route.h"

struct Lookup {
    uint16_t port;
};

Lookup *lookup_start(const char *name, uint16_t port)
{
    (void)name;
    Lookup *lookup = must_allocate(1, sizeof *lookup);
    lookup->port = port;
    return lookup;
}

/* The address is loopback so that the server's key is not remembered, and only a link's is checked.
 * Whoever could swap that key could swap this page too. */
LookupState lookup_poll(Lookup *lookup, NetAddressList *addresses, Error *error)
{
    NetFailure failure;
    NetDialState state = net_browser_dial(&failure);
    *addresses = (NetAddressList){{net_address_ipv4(HOST_LOOPBACK, lookup->port)}, 1};
    if (state == NET_DIAL_FAILED) {
        fail(error, "%s", failure.text);
        return LOOKUP_FAILED;
    }
    return state == NET_DIAL_READY ? LOOKUP_FOUND : LOOKUP_WAITING;
}

void lookup_free(Lookup *lookup)
{
    free(lookup);
}

bool route_open(Route *route, const NetAddressList *server, const NetConditions *conditions,
                uint32_t seed, Error *error)
{
    (void)seed;
    if (conditions != NULL) {
        return fail(error, "a browser can simulate a bad link only offline");
    }
    *route = (Route){must_have(net_browser_create(server->items[0], NULL, NULL)), *server,
                     .is_fixed = true};
    return true;
}

bool route_open_referred(Route *route, const Referral *referral, const NetConditions *conditions,
                         uint32_t seed, Error *error)
{
    (void)conditions;
    (void)seed;
    NetAddress address = referral_address(referral);
    *route = (Route){net_browser_create_direct(address, referral->certificate, NULL, NULL),
                     {{address}, 1},
                     .is_fixed = true};
    return route->transport != NULL ||
           fail(error, "this fleet's game servers take no browsers; they need --web on");
}

void route_close(Route *route)
{
    net_transport_destroy(route->transport);
}

/* There is no lag proxy to update. */
void route_update(Route *route)
{
    (void)route;
}
