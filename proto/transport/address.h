/* IPv4 addresses, which are all that ENet has. */
#pragma once

#include "base/text.h"

/* Both in host byte order. */
typedef struct Address {
    uint32_t host;
    uint16_t port;
} Address;

enum { HOST_ANY = 0, HOST_LOOPBACK = 0x7F000001 };

typedef struct AddressText {
    char text[sizeof "255.255.255.255:65535"];
} AddressText;

static inline bool address_equal(Address a, Address b)
{
    return a.host == b.host && a.port == b.port;
}

static inline bool host_is_loopback(uint32_t host)
{
    return host >> 24 == 127;
}

/* Whether the Internet does not route to it. */
bool host_is_private(uint32_t host);

AddressText host_text(uint32_t host);
AddressText address_text(Address address);

/* A dotted address and perhaps a port, which may be 0. */
bool address_parse(const char *text, uint16_t default_port, Address *address);

/* Looks a name up, which can take seconds; a dotted address takes no time. */
bool host_resolve(const char *name, uint32_t *host, Error *error);
