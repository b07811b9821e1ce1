#include "proto/transport/memory_network.h"

#include "base/hash.h"
#include "base/scalar.h"

static MemoryHost **bucket_of(NetSim *sim, NetAddress address)
{
    uint64_t hash = hash_bytes(address.host, sizeof address.host, address.port);
    return &sim->buckets[hash % ADDRESS_BUCKETS];
}

void memory_host_attach(MemoryHost *host)
{
    MemoryHost **bucket = bucket_of(host->sim, host->transport.address);
    host->next = *bucket;
    *bucket = host;
}

void memory_host_detach(MemoryHost *host)
{
    MemoryHost **place = bucket_of(host->sim, host->transport.address);
    while (*place != host) {
        place = &(*place)->next;
    }
    *place = host->next;
}

MemoryHost *memory_host_at(NetSim *sim, NetAddress address)
{
    MemoryHost *found = *bucket_of(sim, address);
    while (found != NULL && !net_address_equal(found->transport.address, address)) {
        found = found->next;
    }
    return found;
}

NetConditions memory_route_conditions(const MemoryHost *from, const MemoryHost *to)
{
    const NetConditions *a = &from->outgoing;
    const NetConditions *b = &to->incoming;
    return (NetConditions){a->rtt_ms + b->rtt_ms, a->jitter_ms + b->jitter_ms,
                           a->loss_percent + b->loss_percent,
                           a->duplicate_percent + b->duplicate_percent};
}

double memory_route_rtt_ms(const MemoryHost *a, const MemoryHost *b)
{
    return (memory_route_conditions(a, b).rtt_ms + memory_route_conditions(b, a).rtt_ms) / 2;
}

bool memory_route_transmit(MemoryHost *from, MemoryHost *to, size_t size, size_t ack_size,
                           int64_t *passed_us)
{
    from->traffic.sent_bytes += size;
    to->traffic.offered_bytes += size;
    to->traffic.sent_bytes += ack_size;
    from->traffic.offered_bytes += ack_size;
    *passed_us = to->sim->now_us;
    return bottleneck_pass(&from->uplink, &from->outgoing, size, passed_us) &&
           bottleneck_pass(&to->downlink, &to->incoming, size, passed_us);
}

NetSim *net_sim_create(uint32_t seed, const NetAllocator *allocator)
{
    NetSim made = {allocator != NULL ? *allocator : (NetAllocator){0}, .random = seed};
    NetSim *sim = allocator_check(&made.allocator, NULL)
                      ? allocator_take(&made.allocator, 1, sizeof *sim)
                      : NULL;
    if (sim != NULL) {
        *sim = made;
    }
    return sim;
}

void net_sim_destroy(NetSim *sim)
{
    if (sim != NULL) {
        allocator_release(&sim->allocator, sim);
    }
}

void net_sim_set_time(NetSim *sim, int64_t now_us)
{
    sim->now_us = now_us;
}

void net_sim_set_conditions(NetTransport *transport, const NetConditions *outgoing,
                            const NetConditions *incoming)
{
    ((MemoryHost *)transport)->outgoing = *outgoing;
    ((MemoryHost *)transport)->incoming = *incoming;
}

void net_sim_stall(NetTransport *transport, int64_t duration_us)
{
    MemoryHost *host = (MemoryHost *)transport;
    bottleneck_stall(&host->uplink, host->sim->now_us, duration_us);
    bottleneck_stall(&host->downlink, host->sim->now_us, duration_us);
}

void net_sim_set_address(NetTransport *transport, NetAddress address)
{
    memory_host_detach((MemoryHost *)transport);
    transport->address = address;
    memory_host_attach((MemoryHost *)transport);
}

NetTraffic net_sim_traffic(const NetTransport *transport)
{
    const MemoryHost *host = (const MemoryHost *)transport;
    NetTraffic traffic = host->traffic;
    traffic.queue_us =
        max_int(max_int(host->uplink.free_us, host->downlink.free_us) - host->sim->now_us, 0);
    return traffic;
}
