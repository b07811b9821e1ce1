#include "base/clock.h"
#include "client/profile/route.h"

bool route_open(Route *route, const NetAddressList *server, const NetConditions *conditions,
                uint32_t seed, Error *error)
{
    *route = (Route){.server = *server, .is_fixed = conditions != NULL};
    for (uint32_t i = 0; conditions != NULL && i < server->count; i++) {
        NetFailure failure;
        route->lag_proxies[i] =
            net_lag_proxy_create(&(NetLagProxyDef){server->items[i], *conditions, seed}, &failure);
        if (route->lag_proxies[i] == NULL) {
            return fail(error, "%s", failure.text);
        }
        route->server.items[i] = net_lag_proxy_address(route->lag_proxies[i]);
    }
    NetEnetDef enet = net_enet_client_def(address_farthest(&route->server));
    route->transport = transport_open_udp(&enet, error);
    return route->transport != NULL;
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
    for (uint32_t i = 0; i < route->server.count; i++) {
        net_lag_proxy_destroy(route->lag_proxies[i]);
    }
}

/* A lag proxy keeps real time, as ENet does, even when the game's time stands still. */
void route_update(Route *route)
{
    for (uint32_t i = 0; i < route->server.count && route->lag_proxies[i] != NULL; i++) {
        net_lag_proxy_update(route->lag_proxies[i], clock_now_us());
    }
}
