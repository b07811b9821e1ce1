/* Conversions between the library's addresses and ENet's, which are IPv4 only. */
#pragma once

#include "proto/common/failure.h"

#include <enet/enet.h>
#include <string.h>

static inline NetAddress from_enet(ENetAddress address)
{
    return net_address_ipv4(ENET_NET_TO_HOST_32(address.host), address.port);
}

static inline ENetAddress to_enet(NetAddress address)
{
    ENetAddress converted = {.port = address.port};
    memcpy(&converted.host, address.host, sizeof converted.host);
    return converted;
}

/* Fails with NET_ERROR_ADDRESS if ENet cannot use the address. */
static inline bool check_ipv4(NetAddress address, NetFailure *failure)
{
    if (address.family == NET_FAMILY_NONE) {
        return failure_set(failure, NET_ERROR_ADDRESS, "the definition's address is not set");
    }
    return address.family == NET_FAMILY_IPV4 ||
           failure_set(failure, NET_ERROR_ADDRESS, "%s is no IPv4 address, and ENet is IPv4 only",
                       net_address_text(address).text);
}
