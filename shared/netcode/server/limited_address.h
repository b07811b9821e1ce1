/* What the server's limits count as one address. */
#pragma once

#include <carom/net.h>
#include <string.h>

/* Whoever has one IPv6 address usually has its whole /64. */
static inline NetAddress limited_address(NetAddress address)
{
    enum { IPV6_NETWORK_BYTES = 8 };
    address.port = 0;
    memset(address.host + IPV6_NETWORK_BYTES, 0, sizeof address.host - IPV6_NETWORK_BYTES);
    return address;
}
