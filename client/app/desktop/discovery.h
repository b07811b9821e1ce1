/* Finds servers on the LAN by broadcasting the server query. */
#pragma once

#include "proto/carom/interfaces.h"

enum { MAX_FOUND_SERVERS = 32 };

typedef struct FoundServer {
    NetAddress address;
    NetServerInfo info;
    int64_t received_us;
} FoundServer;

typedef struct Discovery {
    NetTransport *transport;
    NetAddress hosts[MAX_INTERFACES];
    uint32_t host_count;
    uint16_t first_port;
    uint32_t port_count;
    uint32_t echo;
    int64_t now_us, next_query_us;
    /* The servers that still answer, in the order in which they were found. */
    FoundServer found[MAX_FOUND_SERVERS];
    uint32_t found_count;
} Discovery;

/* The environment variable CAROM_DISCOVER, as ADDR[:PORT], replaces the broadcast addresses. Call
 * discovery_close even if this fails. */
bool discovery_open(Discovery *discovery, Error *error);
void discovery_close(Discovery *discovery);

void discovery_update(Discovery *discovery, int64_t now_us);
