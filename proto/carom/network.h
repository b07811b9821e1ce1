/* The netcode library's addresses, sockets and queries, as Carom's programs use them: with errors
 * and texts that are fit to show. Names are looked up for IPv4, which is all that ENet has. */
#pragma once

#include "base/text.h"
#include "proto/carom/limits.h"

#include <carom/net_web.h>

/* For net_address_ipv4. */
enum { HOST_ANY = 0, HOST_LOOPBACK = 0x7F000001 };

/* Whether it stands for every interface. */
bool address_is_any(NetAddress address);

/* Whether the Internet does not route to it. */
bool address_is_private(NetAddress address);

/* Reads ADDRESS or ADDRESS/BITS, of either family. The bits beyond those come out as zeros. */
bool address_parse_range(const char *text, NetRange *range);

/* Where this machine reaches a socket that is bound to this address. */
NetAddress address_from_here(NetAddress bound);

/* Looks a name up, which can take seconds; a dotted address takes no time. */
bool address_resolve(const char *name, uint16_t port, NetAddress *address, Error *error);
bool address_resolve_all(const char *name, uint16_t port, NetAddressList *addresses, Error *error);

/* The one that stands for the list: loopback only if all of them are. */
NetAddress address_farthest(const NetAddressList *addresses);

/* NULL on failure. */
NetTransport *transport_open_udp(const NetEnetDef *def, Error *error);

/* As net_query_read, and cleans the reply's texts. */
bool server_info_read(const void *data, size_t size, NetServerInfo *info);
