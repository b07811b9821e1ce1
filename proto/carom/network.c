#include "proto/carom/network.h"

#include "base/scalar.h"

#include <arpa/inet.h>
#include <string.h>

bool address_is_any(NetAddress address)
{
    return net_address_is_in(address, net_address_ipv4(HOST_ANY, 0), 32);
}

bool address_is_private(NetAddress address)
{
    static const struct {
        uint32_t network, bits;
    } ranges[] = {{0x0A000000, 8},  {0x64400000, 10}, {0x7F000000, 8},  {0xA9FE0000, 16},
                  {0xAC100000, 12}, {0xC0000000, 24}, {0xC0A80000, 16}, {0xC6120000, 15}};
    for (size_t i = 0; i < COUNT_OF(ranges); i++) {
        if (net_address_is_in(address, net_address_ipv4(ranges[i].network, 0), ranges[i].bits)) {
            return true;
        }
    }
    return false;
}

bool address_parse_range(const char *text, NetRange *range)
{
    char host[sizeof(NetAddressText)];
    size_t length = strcspn(text, "/");
    text_format(host, sizeof host, "%.*s", (int)length, text);
    bool is_ipv6 = strchr(host, ':') != NULL;
    int64_t most = is_ipv6 ? 128 : 32;
    int64_t bits = most;
    *range = (NetRange){{is_ipv6 ? NET_FAMILY_IPV6 : NET_FAMILY_IPV4}};
    if (inet_pton(is_ipv6 ? AF_INET6 : AF_INET, host, range->address.host) != 1 ||
        (text[length] == '/' && !text_to_integer(text + length + 1, &bits)) || bits < 1 ||
        bits > most) {
        return false;
    }
    range->bits = (uint32_t)bits;
    for (int64_t bit = bits; bit < most; bit++) {
        range->address.host[bit / 8] &= (uint8_t) ~(0x80 >> bit % 8);
    }
    return true;
}

NetAddress address_from_here(NetAddress bound)
{
    return address_is_any(bound) ? net_address_ipv4(HOST_LOOPBACK, bound.port) : bound;
}

bool address_resolve_all(const char *name, uint16_t port, NetAddressList *addresses, Error *error)
{
    if (strchr(name, ':') != NULL) {
        return fail(error, "\"%s\" is not an IPv4 address or a name; ENet is IPv4 only", name);
    }
    NetFailure failure;
    return net_address_resolve_all(name, NET_FAMILY_IPV4, port, addresses, &failure) == NET_OK ||
           fail(error, "%s", failure.text);
}

bool address_resolve(const char *name, uint16_t port, NetAddress *address, Error *error)
{
    NetAddressList all = {0};
    bool is_found = address_resolve_all(name, port, &all, error);
    *address = is_found ? all.items[0] : *address;
    return is_found;
}

NetAddress address_farthest(const NetAddressList *addresses)
{
    uint32_t i = 0;
    while (i + 1 < addresses->count && net_address_is_loopback(addresses->items[i])) {
        i++;
    }
    return addresses->items[i];
}

NetTransport *transport_open_udp(const NetEnetDef *def, Error *error)
{
    NetFailure failure;
    NetTransport *transport = net_enet_create(def, &failure);
    if (transport == NULL) {
        fail(error, "%s", failure.text);
    }
    return transport;
}

bool server_info_read(const void *data, size_t size, NetServerInfo *info)
{
    NetServerInfo raw;
    if (!net_query_read(data, size, &raw)) {
        return false;
    }
    *info = raw;
    text_clean(info->version, sizeof info->version, raw.version, MAX_NAME_CHARACTERS);
    text_clean(info->name, sizeof info->name, raw.name, MAX_NAME_CHARACTERS);
    return true;
}
