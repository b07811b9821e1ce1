#include "proto/carom/interfaces.h"

#include <ifaddrs.h>
#include <net/if.h>
#include <netinet/in.h>
#include <string.h>
#include <unistd.h>

typedef struct Interface {
    uint32_t host, mask;
    bool can_broadcast;
} Interface;

static uint32_t host_of(const struct sockaddr *generic)
{
    struct sockaddr_in address;
    memcpy(&address, generic, sizeof address);
    return ntohl(address.sin_addr.s_addr);
}

static uint32_t list_running(Interface interfaces[MAX_INTERFACES])
{
    uint32_t count = 0;
    struct ifaddrs *all = NULL;
    if (getifaddrs(&all) != 0) {
        return 0;
    }
    for (const struct ifaddrs *each = all; each != NULL && count < MAX_INTERFACES;
         each = each->ifa_next) {
        if (each->ifa_addr != NULL && each->ifa_netmask != NULL &&
            each->ifa_addr->sa_family == AF_INET && (each->ifa_flags & IFF_RUNNING)) {
            interfaces[count++] = (Interface){host_of(each->ifa_addr), host_of(each->ifa_netmask),
                                              (each->ifa_flags & IFF_BROADCAST) != 0};
        }
    }
    freeifaddrs(all);
    return count;
}

static int reach_of(NetAddress address)
{
    return !net_address_is_loopback(address) + !address_is_private(address);
}

/* Connecting a UDP socket sends nothing, and picks the source by the routes. The destination is
 * reserved for examples, so that only a default route leads there. */
static bool find_default_route(uint32_t *host)
{
    struct sockaddr_in address = {AF_INET, htons(9), {htonl(0xCB007101)}};
    int probe = socket(AF_INET, SOCK_DGRAM | SOCK_CLOEXEC, 0);
    bool is_found =
        probe >= 0 && connect(probe, (struct sockaddr *)&address, sizeof address) == 0 &&
        getsockname(probe, (struct sockaddr *)&address, &(socklen_t){sizeof address}) == 0;
    if (probe >= 0) {
        close(probe);
    }
    *host = ntohl(address.sin_addr.s_addr);
    return is_found && *host != HOST_ANY;
}

NetAddress interfaces_best_address(NetAddress bound)
{
    uint32_t routed = 0;
    if (address_is_any(bound) && find_default_route(&routed)) {
        return net_address_ipv4(routed, bound.port);
    }
    Interface interfaces[MAX_INTERFACES];
    uint32_t count = address_is_any(bound) ? list_running(interfaces) : 0;
    NetAddress best = address_from_here(bound);
    for (uint32_t i = 0; i < count; i++) {
        NetAddress address = net_address_ipv4(interfaces[i].host, bound.port);
        best = reach_of(address) > reach_of(best) ? address : best;
    }
    return best;
}

bool interfaces_are_near(NetAddress address)
{
    Interface interfaces[MAX_INTERFACES];
    uint32_t count = list_running(interfaces);
    bool is_near = false;
    for (uint32_t i = 0; i < count; i++) {
        is_near |= net_address_is_in(address, net_address_ipv4(interfaces[i].host, 0),
                                     (uint32_t)__builtin_popcount(interfaces[i].mask));
    }
    return is_near;
}

bool interfaces_have_ipv6(void)
{
    int probe = socket(AF_INET6, SOCK_DGRAM, 0);
    return probe >= 0 && close(probe) == 0;
}

uint32_t interfaces_broadcast_addresses(NetAddress addresses[MAX_INTERFACES])
{
    Interface interfaces[MAX_INTERFACES];
    uint32_t count = list_running(interfaces);
    uint32_t found = 0;
    for (uint32_t i = 0; i < count; i++) {
        if (interfaces[i].can_broadcast) {
            addresses[found++] = net_address_ipv4(interfaces[i].host | ~interfaces[i].mask, 0);
        }
    }
    return found;
}
