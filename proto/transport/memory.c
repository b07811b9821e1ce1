/* The memory transport: connections over the simulated network.
 *
 * It keeps ENet's promises and its costs in round trips. A lost reliable packet is sent again after
 * a timeout and holds up those behind it. Unlike ENet it never gives up on a silent peer. */
#include "proto/common/game_spec.h"
#include "proto/transport/memory_network.h"

#define RESEND_SLACK_US (50 * MS_US)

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
    MemoryHost host;
    MemoryPeer peers[];
} MemoryTransport;

static bool is_reliable(PacketKind kind)
{
    return kind != DATAGRAM && kind != UNRELIABLE;
}

/* With a connection of 0, finds a free peer. */
static NetPeer find_peer(const MemoryTransport *self, uint32_t connection)
{
    for (NetPeer peer = 0; peer < self->host.transport.max_peers; peer++) {
        if (self->peers[peer].connection == connection) {
            return peer;
        }
    }
    return NET_NO_PEER;
}

static void free_peer(MemoryTransport *self, MemoryPeer *peer)
{
    delay_queue_clear(&peer->held, &self->host.sim->allocator);
    *peer = (MemoryPeer){0};
}

static bool transmit(MemoryHost *from, MemoryHost *to, PacketKind kind, size_t size,
                     int64_t *passed_us)
{
    size += is_reliable(kind)    ? RELIABLE_OVERHEAD
            : kind == UNRELIABLE ? UNRELIABLE_OVERHEAD
                                 : BARE_OVERHEAD;
    return memory_route_transmit(from, to, size, is_reliable(kind) ? ACK_BYTES : 0, passed_us);
}

/* One try at a reliable packet, which arrives or else comes up for its next try. */
static void try_reliable(MemoryHost *from, MemoryHost *to, Envelope envelope, DelayedPacket *packet)
{
    NetSim *sim = to->sim;
    NetConditions conditions = memory_route_conditions(from, to);
    envelope.was_lost = conditions_copies(&conditions, &sim->random) == 0;
    int64_t passed_us = 0;
    envelope.was_lost |=
        !transmit(from, to, envelope.kind, packet->size - sizeof envelope, &passed_us);
    memcpy(packet->data, &envelope, sizeof envelope);
    int64_t timeout_us = (int64_t)(memory_route_rtt_ms(from, to) * 1.25) * MS_US + RESEND_SLACK_US;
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
    NetSim *sim = self->host.sim;
    MemoryHost *to = memory_host_at(sim, address);
    if (to == NULL) {
        return true;
    }
    envelope.from = self->host.transport.address;
    envelope.sent_us = sim->now_us;
    if (is_reliable(envelope.kind)) {
        DelayedPacket *packet = pack(sim, &envelope, payload);
        if (packet != NULL) {
            try_reliable(&self->host, to, envelope, packet);
        }
        return packet != NULL;
    }
    NetConditions conditions = memory_route_conditions(&self->host, to);
    int64_t passed_us = 0;
    if (!transmit(&self->host, to, envelope.kind, payload.size, &passed_us)) {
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
static bool resend(MemoryHost *to, const Envelope *envelope, DelayedPacket *packet)
{
    MemoryHost *from = memory_host_at(to->sim, envelope->from);
    bool is_recent = to->sim->now_us - envelope->sent_us < SILENCE_TIMEOUT_US;
    bool tries =
        from != NULL && (find_peer((MemoryTransport *)from, envelope->connection) != NET_NO_PEER ||
                         (is_recent && envelope->kind != CONNECT));
    if (tries) {
        try_reliable(from, to, *envelope, packet);
    }
    return tries;
}

static void forget_unanswered_connects(MemoryTransport *self)
{
    for (MemoryPeer *peer = self->peers; peer < self->peers + self->host.transport.max_peers;
         peer++) {
        if (!peer->is_open && self->host.sim->now_us - peer->started_us >= SILENCE_TIMEOUT_US) {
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
                                         .started_us = self->host.sim->now_us};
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
        allocator_release(&self->host.sim->allocator, packet);
    }
}

/* Returns whether it has taken the packet over. */
static bool receive(MemoryTransport *self, DelayedPacket *packet,
                    const NetTransportHandler *handler)
{
    Envelope envelope;
    Bytes payload = unpack(packet, &envelope);
    if (envelope.was_lost) {
        return resend(&self->host, &envelope, packet);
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
    for (DelayedPacket *packet;
         (packet = delay_queue_take(&self->host.inbox, self->host.sim->now_us));) {
        if (!receive(self, packet, handler)) {
            allocator_release(&self->host.sim->allocator, packet);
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
        uint32_t connection = ++self->host.sim->connections;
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
    const MemoryHost *other = memory_host_at(self->host.sim, self->peers[peer].address);
    return other != NULL ? (uint32_t)memory_route_rtt_ms(&self->host, other) : 0;
}

static void destroy(NetTransport *transport)
{
    MemoryTransport *self = (MemoryTransport *)transport;
    memory_host_detach(&self->host);
    for (NetPeer peer = 0; peer < transport->max_peers; peer++) {
        free_peer(self, &self->peers[peer]);
    }
    delay_queue_clear(&self->host.inbox, &self->host.sim->allocator);
    allocator_release(&self->host.sim->allocator, self);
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

NetTransport *net_sim_transport_create(NetSim *sim, NetAddress address, uint32_t max_peers)
{
    MemoryTransport *self =
        max_peers <= UINT16_MAX
            ? allocator_take(&sim->allocator, 1, sizeof *self + max_peers * sizeof(MemoryPeer))
            : NULL;
    if (self == NULL) {
        return NULL;
    }
    self->host.transport = (NetTransport){&memory_ops, max_peers, address};
    self->host.sim = sim;
    memory_host_attach(&self->host);
    return &self->host.transport;
}
