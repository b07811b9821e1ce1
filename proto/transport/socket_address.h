/* Conversions between the library's addresses and the system's. */
#pragma once

#include <carom/net.h>
#include <netinet/in.h>
#include <string.h>

typedef union SocketAddress {
    struct sockaddr any;
    struct sockaddr_in v4;
    struct sockaddr_in6 v6;
} SocketAddress;

static inline NetAddress from_socket_address(const SocketAddress *system)
{
    if (system->any.sa_family == AF_INET) {
        return net_address_ipv4(ntohl(system->v4.sin_addr.s_addr), ntohs(system->v4.sin_port));
    }
    NetAddress address = {NET_FAMILY_IPV6, .port = ntohs(system->v6.sin6_port)};
    memcpy(address.host, &system->v6.sin6_addr, sizeof address.host);
    return address;
}

/* Returns the size of what it wrote. */
static inline socklen_t to_socket_address(NetAddress address, SocketAddress *system)
{
    if (address.family == NET_FAMILY_IPV4) {
        system->v4 = (struct sockaddr_in){.sin_family = AF_INET, .sin_port = htons(address.port)};
        memcpy(&system->v4.sin_addr, address.host, sizeof system->v4.sin_addr);
        return sizeof system->v4;
    }
    system->v6 = (struct sockaddr_in6){.sin6_family = AF_INET6, .sin6_port = htons(address.port)};
    memcpy(&system->v6.sin6_addr, address.host, sizeof system->v6.sin6_addr);
    return sizeof system->v6;
}
