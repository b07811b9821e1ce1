/* IPv4 and IPv6 addresses, and their texts. */
#include "proto/common/failure.h"
#include "proto/transport/socket_address.h"

#include <arpa/inet.h>
#include <netdb.h>
#include <netinet/in.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static int system_family(NetFamily family)
{
    return family == NET_FAMILY_IPV6 ? AF_INET6 : AF_INET;
}

NetAddress net_address_ipv4(uint32_t host, uint16_t port)
{
    NetAddress address = {NET_FAMILY_IPV4, .port = port};
    uint32_t in_network_order = htonl(host);
    memcpy(address.host, &in_network_order, sizeof in_network_order);
    return address;
}

static bool parse_host(const char *text, size_t length, NetFamily family, NetAddress *address)
{
    char host[INET6_ADDRSTRLEN];
    *address = (NetAddress){family};
    return length < sizeof host && snprintf(host, length + 1, "%s", text) >= 0 &&
           inet_pton(system_family(family), host, address->host) == 1;
}

/* `text` is what follows the host: nothing, or a colon and a number. */
static bool parse_port(const char *text, uint16_t default_port, uint16_t *port)
{
    char *end = NULL;
    long number = text[0] == ':' ? strtol(text + 1, &end, 10) : default_port;
    *port = (uint16_t)number;
    return text[0] == '\0' ||
           (end != NULL && end != text + 1 && *end == '\0' && number >= 0 && number <= UINT16_MAX);
}

bool net_address_parse(const char *text, uint16_t default_port, NetAddress *address)
{
    bool is_bracketed = text[0] == '[';
    bool is_ipv6 = is_bracketed || strchr(text, ':') != strrchr(text, ':');
    const char *host = text + is_bracketed;
    size_t length = strcspn(host, is_bracketed ? "]" : is_ipv6 ? "" : ":");
    NetAddress parsed;
    if (!parse_host(host, length, is_ipv6 ? NET_FAMILY_IPV6 : NET_FAMILY_IPV4, &parsed) ||
        (is_bracketed && host[length] != ']') ||
        !parse_port(host + length + is_bracketed, default_port, &parsed.port)) {
        return false;
    }
    *address = parsed;
    return true;
}

NetError net_address_resolve_all(const char *name, NetFamily family, uint16_t port,
                                 NetAddressList *addresses, NetFailure *failure)
{
    struct addrinfo wanted = {
        .ai_family = family == NET_FAMILY_NONE ? AF_UNSPEC : system_family(family),
        .ai_socktype = SOCK_DGRAM,
    };
    struct addrinfo *found = NULL;
    int status = getaddrinfo(name, NULL, &wanted, &found);
    if (status != 0) {
        const char *kind = family == NET_FAMILY_IPV4   ? "IPv4 "
                           : family == NET_FAMILY_IPV6 ? "IPv6 "
                                                       : "";
        failure_set(failure, NET_ERROR_ADDRESS, "cannot find an %saddress for \"%s\": %s", kind,
                    name, gai_strerror(status));
        return NET_ERROR_ADDRESS;
    }
    addresses->count = 0;
    for (const struct addrinfo *each = found; each != NULL && addresses->count < NET_MAX_ADDRESSES;
         each = each->ai_next) {
        SocketAddress system = {0};
        memcpy(&system, each->ai_addr, each->ai_addrlen);
        addresses->items[addresses->count] = from_socket_address(&system);
        addresses->items[addresses->count++].port = port;
    }
    freeaddrinfo(found);
    return NET_OK;
}

NetError net_address_resolve(const char *name, NetFamily family, uint16_t port, NetAddress *address,
                             NetFailure *failure)
{
    NetAddressList all = {0};
    NetError error = net_address_resolve_all(name, family, port, &all, failure);
    if (error == NET_OK) {
        *address = all.items[0];
    }
    return error;
}

NetAddressText net_address_host_text(NetAddress address)
{
    NetAddressText out = {0};
    inet_ntop(system_family(address.family), address.host, out.text, sizeof out.text);
    return out;
}

NetAddressText net_address_text(NetAddress address)
{
    NetAddressText out;
    snprintf(out.text, sizeof out.text,
             address.family == NET_FAMILY_IPV6 ? "[%.45s]:%u" : "%.45s:%u",
             net_address_host_text(address).text, address.port);
    return out;
}

bool net_address_equal(NetAddress a, NetAddress b)
{
    return a.port == b.port && a.family == b.family && memcmp(a.host, b.host, sizeof a.host) == 0;
}

bool net_address_is_in(NetAddress address, NetAddress network, uint32_t bits)
{
    size_t whole = bits / 8 < sizeof address.host ? bits / 8 : sizeof address.host;
    return address.family == network.family && memcmp(address.host, network.host, whole) == 0 &&
           (whole == sizeof address.host ||
            (address.host[whole] ^ network.host[whole]) >> (8 - bits % 8) == 0);
}

bool net_address_is_loopback(NetAddress address)
{
    const NetAddress ipv6_loopback = {NET_FAMILY_IPV6, {[15] = 1}};
    return net_address_is_in(address, net_address_ipv4(INADDR_LOOPBACK, 0), 8) ||
           net_address_is_in(address, ipv6_loopback, 128);
}
