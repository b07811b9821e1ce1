#include "base/clock.h"
#include "client/profile/route.h"

bool route_open(Route *route, NetAddress server, const NetConditions *conditions, uint32_t seed,
                Error *error)
{
    *route = (Route){.server = server};
    if (conditions != NULL) {
        NetFailure failure;
        route->lag_proxy =
            net_lag_proxy_create(&(NetLagProxyDef){server, *conditions, seed}, &failure);
        if (route->lag_proxy == NULL) {
            return fail(error, "%s", failure.text);
        }
        route->server = net_lag_proxy_address(route->lag_proxy);
    }
    NetEnetDef enet = net_enet_client_def(route->server);
    route->transport = transport_open_udp(&enet, error);
    return route->transport != NULL;
}

void route_close(Route *route)
{
    net_transport_destroy(route->transport);
    net_lag_proxy_destroy(route->lag_proxy);
}

/* The lag proxy keeps real time, as ENet does, even when the game's time stands still. */
void route_update(Route *route)
{
    if (route->lag_proxy != NULL) {
        net_lag_proxy_update(route->lag_proxy, clock_now_us());
    }
}
