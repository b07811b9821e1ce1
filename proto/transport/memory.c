/* The memory transport, which with conditions is the simulated network.
 *
 * It keeps ENet's promises and its costs in round trips. A lost reliable packet is sent again after
 * a timeout and holds up those behind it. Unlike ENet it never gives up on a silent peer. */
#include "base/hash.h"
#include "base/scalar.h"
#include "proto/common/game_spec.h"
#include "proto/transport/delay_queue.h"
#include "proto/transport/net_conditions.h"

#define RESEND_SLACK_US (50 * MS_US)

enum { ADDRESS_BUCKETS = 1024 };

/* IP and UDP, and ENet's header. A reliable packet has a command too, and an acknowledgement. */
enum {
    BARE_OVERHEAD = 28,
    UNRELIABLE_OVERHEAD = 28 + 2,
    RELIABLE_OVERHEAD = 28 + 4 + 6,
    ACK_BYTES = 28 + 2 + 8
};

typedef enum PacketKind {
    DATAGRAM,
    CONNECT,
    ACCEPT,
    CONFIRM,
    RELIABLE,
    UNRELIABLE,
    CLOSE
} PacketKind;

/* What precedes the payload in a DelayedPacket. */
typedef struct Envelope {
    PacketKind kind;
    NetAddress from;
    uint32_t connection; /* the same at both ends */
    uint32_t number;     /* a connect's cookie, or a reliable packet's sequence number */
    int64_t sent_us;
    bool was_lost; /* the packet only stands for the timeout before a resend */
} Envelope;

typedef struct MemoryPeer {
    uint32_t connection; /* 0 if the peer is free */
    NetAddress address;
    uint32_t sent, received; /* reliable packets */
    int64_t started_us;
    bool is_open;    /* the handler knows of it */
    DelayQueue held; /* reliable packets that came early, with their numbers as due times */
} MemoryPeer;

typedef struct MemoryTransport {
    NetTransport transport;
    NetSim *sim;
    struct MemoryTransport *next; /* in the same bucket */
    NetConditions outgoing, incoming;
    Bottleneck uplink, downlink;
    NetTraffic traffic;
    DelayQueue inbox;
    MemoryPeer peers[];
} MemoryTransport;

struct NetSim {
    NetAllocator allocator;
    MemoryTransport *buckets[ADDRESS_BUCKETS]; /* a hash table of the transports, by address */
    int64_t now_us;
    uint32_t random;
    uint32_t connections;
};

static bool is_reliable(PacketKind kind)
{
    return kind != DATAGRAM && kind != UNRELIABLE;
}

static MemoryTransport **bucket_of(NetSim *sim, NetAddress address)
{
    uint64_t hash = hash_bytes(address.host, sizeof address.host, address.port);
    return &sim->buckets[hash % ADDRESS_BUCKETS];
}

static void add_to_network(MemoryTransport *self)
{
    MemoryTransport **bucket = bucket_of(self->sim, self->transport.address);
    self->next = *bucket;
    *bucket = self;
}

static void remove_from_network(MemoryTransport *self)
{
    MemoryTransport **place = bucket_of(self->sim, self->transport.address);
    while (*place != self) {
        place = &(*place)->next;
    }
    *place = self->next;
}

static MemoryTransport *transport_at(NetSim *sim, NetAddress address)
{
    MemoryTransport *found = *bucket_of(sim, address);
    while (found != NULL && !net_address_equal(found->transport.address, address)) {
        found = found->next;
    }
    return found;
}

static NetConditions conditions_between(const MemoryTransport *from, const MemoryTransport *to)
{
    const NetConditions *a = &from->outgoing;
    const NetConditions *b = &to->incoming;
    return (NetConditions){a->rtt_ms + b->rtt_ms, a->jitter_ms + b->jitter_ms,
                           a->loss_percent + b->loss_percent,
                           a->duplicate_percent + b->duplicate_percent};
}

static double rtt_between(const MemoryTransport *a, const MemoryTransport *b)
{
    return (conditions_between(a, b).rtt_ms + conditions_between(b, a).rtt_ms) / 2;
}

/* With a connection of 0, finds a free peer. */
static NetPeer find_peer(const MemoryTransport *self, uint32_t connection)
{
    for (NetPeer peer = 0; peer < self->transport.max_peers; peer++) {
        if (self->peers[peer].connection == connection) {
            return peer;
        }
    }
    return NET_NO_PEER;
}

static void free_peer(MemoryTransport *self, MemoryPeer *peer)
{
    delay_queue_clear(&peer->held, &self->sim->allocator);
    *peer = (MemoryPeer){0};
}

/* Counts a packet, and takes it through both ends' queues. Returns whether it gets through, and
 * sets when. */
static bool transmit(MemoryTransport *from, MemoryTransport *to, PacketKind kind, size_t size,
                     int64_t *passed_us)
{
    size += is_reliable(kind)    ? RELIABLE_OVERHEAD
            : kind == UNRELIABLE ? UNRELIABLE_OVERHEAD
                                 : BARE_OVERHEAD;
    from->traffic.sent_bytes += size;
    to->traffic.offered_bytes += size;
    to->traffic.sent_bytes += is_reliable(kind) ? ACK_BYTES : 0;
    from->traffic.offered_bytes += is_reliable(kind) ? ACK_BYTES : 0;
    *passed_us = to->sim->now_us;
    return bottleneck_pass(&from->uplink, &from->outgoing, size, passed_us) &&
           bottleneck_pass(&to->downlink, &to->incoming, size, passed_us);
}

/* One try at a reliable packet, which arrives or else comes up for its next try. */
static void try_reliable(MemoryTransport *from, MemoryTransport *to, Envelope envelope,
                         DelayedPacket *packet)
{
    NetSim *sim = to->sim;
    NetConditions conditions = conditions_between(from, to);
    envelope.was_lost = conditions_copies(&conditions, &sim->random) == 0;
    int64_t passed_us = 0;
    envelope.was_lost |=
        !transmit(from, to, envelope.kind, packet->size - sizeof envelope, &passed_us);
    memcpy(packet->data, &envelope, sizeof envelope);
    int64_t timeout_us = (int64_t)(rtt_between(from, to) * 1.25) * MS_US + RESEND_SLACK_US;
    delay_queue_put(&to->inbox, packet,
                    passed_us + (envelope.was_lost
                                     ? timeout_us
                                     : conditions_delay_us(&conditions, &sim->random)));
}

static DelayedPacket *pack(NetSim *sim, const Envelope *envelope, Bytes payload)
{
    return delayed_packet_create(&sim->allocator,
                                 (Bytes){(const uint8_t *)envelope, sizeof *envelope}, payload);
}

/* False if there is no memory for a reliable packet. An unreliable one is then lost. */
static bool post(MemoryTransport *self, NetAddress address, Envelope envelope, Bytes payload)
{
    NetSim *sim = self->sim;
    MemoryTransport *to = transport_at(sim, address);
    if (to == NULL) {
        return true;
    }
    envelope.from = self->transport.address;
    envelope.sent_us = sim->now_us;
    if (is_reliable(envelope.kind)) {
        DelayedPacket *packet = pack(sim, &envelope, payload);
        if (packet != NULL) {
            try_reliable(self, to, envelope, packet);
        }
        return packet != NULL;
    }
    NetConditions conditions = conditions_between(self, to);
    int64_t passed_us = 0;
    if (!transmit(self, to, envelope.kind, payload.size, &passed_us)) {
        return true;
    }
    for (int copies = conditions_copies(&conditions, &sim->random); copies > 0; copies--) {
        DelayedPacket *packet = pack(sim, &envelope, payload);
        if (packet != NULL) {
            delay_queue_put(&to->inbox, packet,
                            passed_us + conditions_delay_us(&conditions, &sim->random));
        }
    }
    return true;
}

static bool post_to_peer(MemoryTransport *self, MemoryPeer *peer, PacketKind kind, Bytes payload)
{
    Envelope envelope = {kind, .connection = peer->connection, .number = peer->sent};
    bool is_posted = post(self, peer->address, envelope, payload);
    peer->sent += is_posted && is_reliable(kind);
    return is_posted;
}

/* A sender goes on trying for a while after it has closed the connection. Returns whether it has
 * taken the packet over. */
static bool resend(MemoryTransport *to, const Envelope *envelope, DelayedPacket *packet)
{
    MemoryTransport *from = transport_at(to->sim, envelope->from);
    bool is_recent = to->sim->now_us - envelope->sent_us < SILENCE_TIMEOUT_US;
    bool tries = from != NULL && (find_peer(from, envelope->connection) != NET_NO_PEER ||
                                  (is_recent && envelope->kind != CONNECT));
    if (tries) {
        try_reliable(from, to, *envelope, packet);
    }
    return tries;
}

static void forget_unanswered_connects(MemoryTransport *self)
{
    for (MemoryPeer *peer = self->peers; peer < self->peers + self->transport.max_peers; peer++) {
        if (!peer->is_open && self->sim->now_us - peer->started_us >= SILENCE_TIMEOUT_US) {
            free_peer(self, peer);
        }
    }
}

static void receive_connect(MemoryTransport *self, const Envelope *envelope,
                            const NetTransportHandler *handler)
{
    forget_unanswered_connects(self);
    NetPeer peer = find_peer(self, 0);
    if (handler->admit != NULL &&
        handler->admit(handler->context, envelope->from, envelope->number) && peer != NET_NO_PEER) {
        self->peers[peer] = (MemoryPeer){.connection = envelope->connection,
                                         .address = envelope->from,
                                         .started_us = self->sim->now_us};
        post_to_peer(self, &self->peers[peer], ACCEPT, (Bytes){0});
    }
}

static void receive_in_order(MemoryTransport *self, NetPeer id, PacketKind kind, Bytes payload,
                             const NetTransportHandler *handler)
{
    MemoryPeer *peer = &self->peers[id];
    if (kind == ACCEPT || kind == CONFIRM) {
        peer->is_open = true;
        if (kind == ACCEPT) {
            post_to_peer(self, peer, CONFIRM, (Bytes){0});
        }
        if (handler->connected != NULL) {
            handler->connected(handler->context, id, peer->address);
        }
    } else if (kind == CLOSE) {
        bool was_open = peer->is_open;
        free_peer(self, peer);
        if (was_open && handler->disconnected != NULL) {
            handler->disconnected(handler->context, id);
        }
    } else if (peer->is_open && handler->packet != NULL) {
        handler->packet(handler->context, id,
                        kind == RELIABLE ? NET_CHANNEL_RELIABLE : NET_CHANNEL_UNRELIABLE,
                        payload.data, payload.size);
    }
}

/* Returns the payload. */
static Bytes unpack(const DelayedPacket *packet, Envelope *envelope)
{
    ByteReader reader = {.rest = {packet->data, packet->size}};
    read_bytes(&reader, envelope, sizeof *envelope);
    return reader.rest;
}

/* Takes the packet over, and delivers it and those that were waiting for it, once it is next. */
static void receive_reliable(MemoryTransport *self, NetPeer id, DelayedPacket *packet,
                             uint32_t number, const NetTransportHandler *handler)
{
    MemoryPeer *peer = &self->peers[id];
    delay_queue_put(&peer->held, packet, number);
    while ((packet = delay_queue_take(&peer->held, peer->received)) != NULL) {
        Envelope envelope;
        Bytes payload = unpack(packet, &envelope);
        peer->received++;
        receive_in_order(self, id, envelope.kind, payload, handler);
        allocator_release(&self->sim->allocator, packet);
    }
}

/* Returns whether it has taken the packet over. */
static bool receive(MemoryTransport *self, DelayedPacket *packet,
                    const NetTransportHandler *handler)
{
    Envelope envelope;
    Bytes payload = unpack(packet, &envelope);
    if (envelope.was_lost) {
        return resend(self, &envelope, packet);
    }
    if (envelope.kind == CONNECT) {
        receive_connect(self, &envelope, handler);
        return false;
    }
    if (envelope.kind == DATAGRAM) {
        if (handler->datagram != NULL) {
            handler->datagram(handler->context, envelope.from, payload.data, payload.size);
        }
        return false;
    }
    NetPeer peer = find_peer(self, envelope.connection);
    if (peer == NET_NO_PEER || !net_address_equal(self->peers[peer].address, envelope.from)) {
        return false;
    }
    if (is_reliable(envelope.kind)) {
        receive_reliable(self, peer, packet, envelope.number, handler);
    } else {
        receive_in_order(self, peer, envelope.kind, payload, handler);
    }
    return is_reliable(envelope.kind);
}

/* `now_us` is the caller's own clock, which may drift. Delays pass by the network's. */
static void poll_inbox(NetTransport *transport, int64_t now_us, const NetTransportHandler *handler)
{
    (void)now_us;
    MemoryTransport *self = (MemoryTransport *)transport;
    for (DelayedPacket *packet; (packet = delay_queue_take(&self->inbox, self->sim->now_us));) {
        if (!receive(self, packet, handler)) {
            allocator_release(&self->sim->allocator, packet);
        }
    }
}

static void send_datagram(NetTransport *transport, NetAddress to, const void *data, size_t size)
{
    post((MemoryTransport *)transport, to, (Envelope){.kind = DATAGRAM}, (Bytes){data, size});
}

static NetPeer connect_to(NetTransport *transport, NetAddress to, uint32_t cookie)
{
    MemoryTransport *self = (MemoryTransport *)transport;
    NetPeer peer = find_peer(self, 0);
    if (peer != NET_NO_PEER) {
        uint32_t connection = ++self->sim->connections;
        self->peers[peer] = (MemoryPeer){.connection = connection, .address = to};
        post(self, to, (Envelope){CONNECT, .connection = connection, .number = cookie}, (Bytes){0});
    }
    return peer;
}

static bool send_packet(NetTransport *transport, NetPeer peer, NetChannel channel, const void *data,
                        size_t size)
{
    MemoryTransport *self = (MemoryTransport *)transport;
    return post_to_peer(self, &self->peers[peer],
                        channel == NET_CHANNEL_RELIABLE ? RELIABLE : UNRELIABLE,
                        (Bytes){data, size});
}

static void close_peer(NetTransport *transport, NetPeer peer)
{
    MemoryTransport *self = (MemoryTransport *)transport;
    post_to_peer(self, &self->peers[peer], CLOSE, (Bytes){0});
    free_peer(self, &self->peers[peer]);
}

static uint32_t rtt_ms(const NetTransport *transport, NetPeer peer)
{
    const MemoryTransport *self = (const MemoryTransport *)transport;
    const MemoryTransport *other = transport_at(self->sim, self->peers[peer].address);
    return other != NULL ? (uint32_t)rtt_between(self, other) : 0;
}

static void destroy(NetTransport *transport)
{
    MemoryTransport *self = (MemoryTransport *)transport;
    remove_from_network(self);
    for (NetPeer peer = 0; peer < transport->max_peers; peer++) {
        free_peer(self, &self->peers[peer]);
    }
    delay_queue_clear(&self->inbox, &self->sim->allocator);
    allocator_release(&self->sim->allocator, self);
}

/* Sending is immediate, and the network itself sees a goodbye through, so there is no flush. */
static const NetTransportOps memory_ops = {
    .name = "memory",
    .poll = poll_inbox,
    .send_datagram = send_datagram,
    .connect = connect_to,
    .send = send_packet,
    .close = close_peer,
    .rtt_ms = rtt_ms,
    .destroy = destroy,
};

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

NetTransport *net_sim_transport_create(NetSim *sim, NetAddress address, uint32_t max_peers)
{
    MemoryTransport *self =
        max_peers <= UINT16_MAX
            ? allocator_take(&sim->allocator, 1, sizeof *self + max_peers * sizeof(MemoryPeer))
            : NULL;
    if (self == NULL) {
        return NULL;
    }
    self->transport = (NetTransport){&memory_ops, max_peers, address};
    self->sim = sim;
    add_to_network(self);
    return &self->transport;
}

void net_sim_set_conditions(NetTransport *transport, const NetConditions *outgoing,
                            const NetConditions *incoming)
{
    ((MemoryTransport *)transport)->outgoing = *outgoing;
    ((MemoryTransport *)transport)->incoming = *incoming;
}

void net_sim_stall(NetTransport *transport, int64_t duration_us)
{
    MemoryTransport *self = (MemoryTransport *)transport;
    bottleneck_stall(&self->uplink, self->sim->now_us, duration_us);
    bottleneck_stall(&self->downlink, self->sim->now_us, duration_us);
}

void net_sim_set_address(NetTransport *transport, NetAddress address)
{
    remove_from_network((MemoryTransport *)transport);
    transport->address = address;
    add_to_network((MemoryTransport *)transport);
}

NetTraffic net_sim_traffic(const NetTransport *transport)
{
    const MemoryTransport *self = (const MemoryTransport *)transport;
    NetTraffic traffic = self->traffic;
    traffic.queue_us =
        max_int(max_int(self->uplink.free_us, self->downlink.free_us) - self->sim->now_us, 0);
    return traffic;
}
