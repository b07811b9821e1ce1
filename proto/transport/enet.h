/* The real link: ENet on one UDP socket. */
#pragma once

#include "proto/transport/transport.h"

enum { ENET_LINK_MAX_PEERS = 4095 };

typedef struct EnetLinkDef {
    Address bind; /* port 0 picks a free one */
    uint32_t max_peers;
    uint32_t max_peers_per_host; /* 0 for no limit */
    uint32_t buffer_bytes;       /* to ask of the kernel for receiving; 0 for ENet's default */
} EnetLinkDef;

/* NULL on failure. */
Link *enet_link_open(const EnetLinkDef *def, Error *error);

/* What the kernel really gave. */
uint32_t enet_link_buffer_bytes(const Link *link);

/* Returns when a datagram is waiting, a signal comes, or the time is up. */
void enet_link_wait(const Link *link, int64_t timeout_us);

/* The local address for talking to a server: loopback for loopback, or else any. */
Address enet_link_client_address(Address server);
