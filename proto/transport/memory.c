#include "proto/transport/memory.h"

#include "base/memory.h"
#include "proto/protocol.h"

#define RESEND_SLACK_US (50 * MS_US)

/* IP and UDP, ENet's header and its command; for a reliable message also the acknowledgement. */
enum {
    BARE_OVERHEAD = 28,
    TICK_OVERHEAD = 28 + 2 + 8,
    RELIABLE_OVERHEAD = 28 + 4 + 6,
    ACK_BYTES = 8
};

typedef enum Kind { DATAGRAM, CONNECT, ACCEPT, CONFIRM, CONTROL, TICK, CLOSE } Kind;

/* What precedes the bytes in a parcel. */
typedef struct Envelope {
    Kind kind;
    Address from;
    uint32_t connection; /* the same at both ends */
    uint32_t number;     /* a connect's cookie, or a reliable message's place in line */
    int64_t sent_us;
    bool was_lost; /* the parcel only stands for the timeout before a resend */
} Envelope;

typedef struct SimPeer {
    uint32_t connection; /* 0 in a free slot */
    Address address;
    uint32_t sent, received; /* reliable messages */
    int64_t started_us;
    bool is_open; /* the handler knows of it */
} SimPeer;

typedef struct SimLink {
    Link link;
    SimNetwork *network;
    struct SimLink *next;
    Weather outgoing, incoming;
    Traffic traffic;
    DelayLine inbox;
    SimPeer *peers;
    SimTap *tap;
    void *tap_context;
} SimLink;

struct SimNetwork {
    SimLink *links;
    int64_t now_us;
    uint32_t random;
    uint32_t connections;
};

static SimLink *link_at(const SimNetwork *network, Address address)
{
    SimLink *link = network->links;
    while (link != NULL && !address_equal(link->link.address, address)) {
        link = link->next;
    }
    return link;
}

static Weather weather_between(const SimLink *from, const SimLink *to)
{
    const Weather *a = &from->outgoing;
    const Weather *b = &to->incoming;
    return (Weather){a->rtt_ms + b->rtt_ms, a->jitter_ms + b->jitter_ms,
                     a->loss_percent + b->loss_percent,
                     a->duplicate_percent + b->duplicate_percent};
}

static double rtt_between(const SimLink *a, const SimLink *b)
{
    return (weather_between(a, b).rtt_ms + weather_between(b, a).rtt_ms) / 2;
}

/* With 0, finds a free slot. */
static PeerId find_peer(const SimLink *self, uint32_t connection)
{
    for (PeerId peer = 0; peer < self->link.max_peers; peer++) {
        if (self->peers[peer].connection == connection) {
            return peer;
        }
    }
    return NO_PEER;
}

static void put(SimLink *to, int64_t delay_us, const Envelope *envelope, Bytes bytes)
{
    delay_line_put(&to->inbox, to->network->now_us + delay_us,
                   (Bytes){(const uint8_t *)envelope, sizeof *envelope}, bytes);
}

static void count_traffic(SimLink *from, SimLink *to, Kind kind, size_t size)
{
    bool is_reliable = kind != DATAGRAM && kind != TICK;
    size += is_reliable ? RELIABLE_OVERHEAD : kind == TICK ? TICK_OVERHEAD : BARE_OVERHEAD;
    from->traffic.sent_bytes += size;
    to->traffic.offered_bytes += size;
    to->traffic.sent_bytes += is_reliable ? ACK_BYTES : 0;
    from->traffic.offered_bytes += is_reliable ? ACK_BYTES : 0;
}

static void transmit(SimLink *from, SimLink *to, Envelope envelope, Bytes bytes)
{
    uint32_t *random = &to->network->random;
    Weather weather = weather_between(from, to);
    int copies = weather_copies(&weather, random);
    count_traffic(from, to, envelope.kind, bytes.size);
    if (envelope.kind != DATAGRAM && envelope.kind != TICK) {
        envelope.was_lost = copies == 0;
        copies = 1;
    }
    int64_t timeout_us = (int64_t)(rtt_between(from, to) * 1.25) * MS_US + RESEND_SLACK_US;
    for (; copies > 0; copies--) {
        put(to, envelope.was_lost ? timeout_us : weather_delay_us(&weather, random), &envelope,
            bytes);
    }
}

/* A sender goes on trying for a while after it has closed the connection. */
static void resend(SimLink *to, const Envelope *envelope, Bytes bytes)
{
    SimLink *from = link_at(to->network, envelope->from);
    bool is_recent = to->network->now_us - envelope->sent_us < HANDSHAKE_TIMEOUT_US;
    if (from != NULL && (find_peer(from, envelope->connection) != NO_PEER ||
                         (is_recent && envelope->kind != CONNECT))) {
        transmit(from, to, *envelope, bytes);
    }
}

static void post(SimLink *self, Address to, Envelope envelope, Bytes bytes)
{
    SimLink *receiver = link_at(self->network, to);
    if (receiver != NULL) {
        envelope.from = self->link.address;
        envelope.sent_us = self->network->now_us;
        transmit(self, receiver, envelope, bytes);
    }
}

static void post_to_peer(SimLink *self, SimPeer *peer, Kind kind, Bytes bytes)
{
    uint32_t number = kind == TICK ? 0 : peer->sent++;
    post(self, peer->address,
         (Envelope){.kind = kind, .connection = peer->connection, .number = number}, bytes);
}

static void forget_unanswered_connects(SimLink *self)
{
    for (SimPeer *peer = self->peers; peer < self->peers + self->link.max_peers; peer++) {
        if (!peer->is_open && self->network->now_us - peer->started_us >= HANDSHAKE_TIMEOUT_US) {
            *peer = (SimPeer){0};
        }
    }
}

static void receive_connect(SimLink *self, const Envelope *envelope, const LinkHandler *handler)
{
    forget_unanswered_connects(self);
    PeerId peer = find_peer(self, 0);
    if (handler->admit != NULL &&
        handler->admit(handler->context, envelope->from, envelope->number) && peer != NO_PEER) {
        self->peers[peer] = (SimPeer){.connection = envelope->connection,
                                      .address = envelope->from,
                                      .started_us = self->network->now_us};
        post_to_peer(self, &self->peers[peer], ACCEPT, (Bytes){0});
    }
}

static void receive_in_order(SimLink *self, PeerId id, Kind kind, Bytes bytes,
                             const LinkHandler *handler)
{
    SimPeer *peer = &self->peers[id];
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
        *peer = (SimPeer){0};
        if (was_open && handler->disconnected != NULL) {
            handler->disconnected(handler->context, id);
        }
    } else if (peer->is_open && handler->message != NULL) {
        handler->message(handler->context, id, kind == TICK ? LANE_TICK : LANE_CONTROL, bytes);
    }
}

static void receive_from_peer(SimLink *self, const Envelope *envelope, Bytes bytes,
                              const LinkHandler *handler)
{
    PeerId peer = find_peer(self, envelope->connection);
    if (peer == NO_PEER || !address_equal(self->peers[peer].address, envelope->from)) {
        return;
    }
    if (envelope->kind != TICK && envelope->number != self->peers[peer].received) {
        put(self, 4 * MS_US, envelope, bytes); /* until those before it have come */
        return;
    }
    self->peers[peer].received += envelope->kind != TICK;
    receive_in_order(self, peer, envelope->kind, bytes, handler);
}

static void poll_link(Link *link, int64_t now_us, const LinkHandler *handler)
{
    (void)now_us;
    SimLink *self = (SimLink *)link;
    for (Parcel *parcel; (parcel = delay_line_take(&self->inbox, self->network->now_us)) != NULL;) {
        ByteReader reader = {.rest = {parcel->data, parcel->size}};
        Envelope envelope;
        read_bytes(&reader, &envelope, sizeof envelope);
        if (envelope.was_lost) {
            resend(self, &envelope, reader.rest);
        } else if (envelope.kind == CONNECT) {
            receive_connect(self, &envelope, handler);
        } else if (envelope.kind != DATAGRAM) {
            receive_from_peer(self, &envelope, reader.rest, handler);
        } else if (handler->datagram != NULL) {
            handler->datagram(handler->context, envelope.from, reader.rest);
        }
        free(parcel);
    }
}

static void send_datagram(Link *link, Address to, Bytes bytes)
{
    post((SimLink *)link, to, (Envelope){.kind = DATAGRAM}, bytes);
}

static PeerId connect_to(Link *link, Address to, uint32_t cookie)
{
    SimLink *self = (SimLink *)link;
    PeerId peer = find_peer(self, 0);
    if (peer != NO_PEER) {
        uint32_t connection = ++self->network->connections;
        self->peers[peer] = (SimPeer){.connection = connection, .address = to};
        post(self, to, (Envelope){.kind = CONNECT, .connection = connection, .number = cookie},
             (Bytes){0});
    }
    return peer;
}

static void send_message(Link *link, PeerId peer, Lane lane, Bytes bytes)
{
    SimLink *self = (SimLink *)link;
    post_to_peer(self, &self->peers[peer], lane == LANE_TICK ? TICK : CONTROL, bytes);
    SimTap *tap = self->tap;
    if (tap != NULL) {
        self->tap = NULL;
        tap(self->tap_context, peer, lane, bytes);
        self->tap = tap;
    }
}

static void close_peer(Link *link, PeerId peer)
{
    SimLink *self = (SimLink *)link;
    post_to_peer(self, &self->peers[peer], CLOSE, (Bytes){0});
    self->peers[peer] = (SimPeer){0};
}

/* Sending is immediate, and the network itself sees a goodbye through. */
static void flush_link(Link *link)
{
    (void)link;
}

static bool is_closing(const Link *link)
{
    (void)link;
    return false;
}

static uint32_t rtt_ms(const Link *link, PeerId peer)
{
    const SimLink *self = (const SimLink *)link;
    const SimLink *other = link_at(self->network, self->peers[peer].address);
    return other != NULL ? (uint32_t)rtt_between(self, other) : 0;
}

static void free_link(Link *link)
{
    SimLink *self = (SimLink *)link;
    SimLink **place = &self->network->links;
    while (*place != self) {
        place = &(*place)->next;
    }
    *place = self->next;
    delay_line_clear(&self->inbox);
    free(self->peers);
    free(self);
}

static const LinkOps sim_ops = {
    .poll = poll_link,
    .send_datagram = send_datagram,
    .connect = connect_to,
    .send = send_message,
    .close = close_peer,
    .flush = flush_link,
    .is_closing = is_closing,
    .rtt_ms = rtt_ms,
    .free = free_link,
};

SimNetwork *sim_network_create(uint32_t seed)
{
    SimNetwork *network = must_allocate(1, sizeof *network);
    network->random = seed;
    return network;
}

void sim_network_free(SimNetwork *network)
{
    free(network);
}

void sim_network_set_time(SimNetwork *network, int64_t now_us)
{
    network->now_us = now_us;
}

Link *sim_link_open(SimNetwork *network, Address address, uint32_t max_peers)
{
    SimLink *self = must_allocate(1, sizeof *self);
    self->link = (Link){&sim_ops, max_peers, address};
    self->network = network;
    self->peers = must_allocate(max_peers, sizeof(SimPeer));
    self->next = network->links;
    network->links = self;
    return &self->link;
}

void sim_link_set_weather(Link *link, const Weather *weather)
{
    sim_link_set_routes(link, weather, weather);
}

void sim_link_set_routes(Link *link, const Weather *outgoing, const Weather *incoming)
{
    ((SimLink *)link)->outgoing = *outgoing;
    ((SimLink *)link)->incoming = *incoming;
}

void sim_link_move(Link *link, Address address)
{
    link->address = address;
}

Traffic sim_link_traffic(const Link *link)
{
    return ((const SimLink *)link)->traffic;
}

void sim_link_set_tap(Link *link, SimTap *tap, void *context)
{
    ((SimLink *)link)->tap = tap;
    ((SimLink *)link)->tap_context = context;
}
