#include "proto/transport/address.h"

#include <arpa/inet.h>
#include <netdb.h>
#include <netinet/in.h>
#include <string.h>

bool host_is_private(uint32_t host)
{
    static const struct {
        uint32_t network;
        int bits;
    } ranges[] = {{0x0A000000, 8},  {0x64400000, 10}, {0x7F000000, 8},
                  {0xA9FE0000, 16}, {0xAC100000, 12}, {0xC0A80000, 16}};
    for (size_t i = 0; i < sizeof ranges / sizeof ranges[0]; i++) {
        if ((host ^ ranges[i].network) >> (32 - ranges[i].bits) == 0) {
            return true;
        }
    }
    return false;
}

AddressText host_text(uint32_t host)
{
    AddressText out;
    text_format(out.text, sizeof out.text, "%u.%u.%u.%u", host >> 24, host >> 16 & 255,
                host >> 8 & 255, host & 255);
    return out;
}

AddressText address_text(Address address)
{
    AddressText out = host_text(address.host);
    text_append(out.text, sizeof out.text, ":%u", address.port);
    return out;
}

bool address_parse(const char *text, uint16_t default_port, Address *address)
{
    AddressText dotted;
    struct in_addr host;
    int length = (int)strcspn(text, ":");
    int64_t port = default_port;
    if (!text_format(dotted.text, sizeof dotted.text, "%.*s", length, text) ||
        inet_pton(AF_INET, dotted.text, &host) != 1 ||
        (text[length] == ':' && !text_to_integer(text + length + 1, &port)) || port < 0 ||
        port > UINT16_MAX) {
        return false;
    }
    *address = (Address){ntohl(host.s_addr), (uint16_t)port};
    return true;
}

bool host_resolve(const char *name, uint32_t *host, Error *error)
{
    if (strchr(name, ':') != NULL) {
        return fail(error, "\"%s\" is not an IPv4 address or a name; ENet is IPv4 only", name);
    }
    struct addrinfo wanted = {.ai_family = AF_INET, .ai_socktype = SOCK_DGRAM};
    struct addrinfo *found = NULL;
    int status = getaddrinfo(name, NULL, &wanted, &found);
    if (status != 0) {
        return fail(error, "cannot find an IPv4 address for \"%s\": %s", name,
                    gai_strerror(status));
    }
    struct sockaddr_in first;
    memcpy(&first, found->ai_addr, sizeof first);
    *host = ntohl(first.sin_addr.s_addr);
    freeaddrinfo(found);
    return true;
}
