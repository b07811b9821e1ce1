/* The network beneath the memory transport: hosts by address, one clock, and each host's delays,
 * losses and narrow links. It knows nothing of connections. */
#pragma once

#include "proto/transport/delay_queue.h"
#include "proto/transport/net_conditions.h"

enum { ADDRESS_BUCKETS = 1024 };

typedef struct MemoryHost {
    NetTransport transport;
    NetSim *sim;
    struct MemoryHost *next; /* in the same bucket */
    NetConditions outgoing, incoming;
    Bottleneck uplink, downlink;
    NetTraffic traffic;
    DelayQueue inbox;
} MemoryHost;

struct NetSim {
    NetAllocator allocator;
    MemoryHost *buckets[ADDRESS_BUCKETS]; /* a hash table of the hosts, by address */
    int64_t now_us;
    uint32_t random;
    uint32_t connections; /* that have been started, which numbers them */
};

/* A host is reachable at its transport's address from when it is attached until it is detached. */
void memory_host_attach(MemoryHost *host);
void memory_host_detach(MemoryHost *host);

/* NULL if there is none. */
MemoryHost *memory_host_at(NetSim *sim, NetAddress address);

NetConditions memory_route_conditions(const MemoryHost *from, const MemoryHost *to);
double memory_route_rtt_ms(const MemoryHost *a, const MemoryHost *b);

/* Counts a packet of `size` bytes, and `ack_size` bytes the other way, and takes the packet through
 * both ends' queues. Returns whether it gets through, and sets when. */
bool memory_route_transmit(MemoryHost *from, MemoryHost *to, size_t size, size_t ack_size,
                           int64_t *passed_us);
