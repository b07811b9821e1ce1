/* The route of carom-web-bot: a browser's stand-in, of the kind that STANDIN names. */
#include "client/profile/route.h"
#include "tests/gateway/standin.h"

#include <stdlib.h>

bool route_open(Route *route, const NetAddressList *server, const NetConditions *conditions,
                uint32_t seed, Error *error)
{
    (void)seed;
    const char *kind = getenv("STANDIN");
    if (kind == NULL || conditions != NULL) {
        return fail(error, "set STANDIN to webrtc or websocket, and give no --link");
    }
    *route = (Route){standin_create(kind, server->items[0]), *server, .is_fixed = true};
    return true;
}

bool route_open_referred(Route *route, const Referral *referral, const NetConditions *conditions,
                         uint32_t seed, Error *error)
{
    return route_open(route, &(NetAddressList){{referral_address(referral)}, 1}, conditions, seed,
                      error);
}

void route_close(Route *route)
{
    net_transport_destroy(route->transport);
}

void route_update(Route *route)
{
    (void)route;
}
