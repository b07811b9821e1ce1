#include "proto/transport/enet.h"

#include "base/memory.h"
#include "base/scalar.h"
#include "proto/protocol.h"
#include "proto/udp_batch.h"

#include <enet/enet.h>
#include <errno.h>
#include <poll.h>

enum {
    TUNNEL_MTU = 1200 - 28, /* what VPNs and tunnels still carry, less the IP and UDP headers */
    MAX_WAITING_BYTES = 512 * 1024,
    /* So that a flood cannot keep a poll from returning. A service call walks every slot. */
    MOST_SLOTS_WALKED_PER_POLL = 256 * 1024,
    MOST_SERVICES_PER_POLL = 4096,
    /* The cores' own rule on silence decides, and not ENet's on one unlucky resend. */
    ENET_TIMEOUT_MS = 30000,
    FIRST_RESEND_MS = 200,
    BATCH_DATAGRAMS = 64,
};

#define SWEEP_INTERVAL_US (100 * MS_US)

typedef struct Slot {
    bool is_open;           /* the handler knows of it */
    uint32_t connect_id;    /* of the connection that `limbo_since_us` is about */
    int64_t limbo_since_us; /* when it was first seen opening or closing, or 0 */
} Slot;

typedef struct EnetLink {
    Link link;
    ENetHost *host;
    UdpBatch *batch;
    Slot *slots;
    const LinkHandler *handler; /* during a poll */
    int64_t next_sweep_us;
} EnetLink;

/* ENet's intercept callback has no argument for this. */
static _Thread_local EnetLink *being_polled;

static Address from_enet(ENetAddress address)
{
    return (Address){ENET_NET_TO_HOST_32(address.host), address.port};
}

static ENetAddress to_enet(Address address)
{
    return (ENetAddress){ENET_HOST_TO_NET_32(address.host), address.port};
}

/* Whether the datagram starts with a whole command of this kind, and if so, reads it. */
static bool read_command(Bytes datagram, uint16_t header, ENetProtocolCommand kind,
                         ENetProtocol *command)
{
    ByteReader reader = {.rest = datagram};
    read_span(&reader, header & ENET_PROTOCOL_HEADER_FLAG_SENT_TIME ? 4 : 2);
    read_bytes(&reader, command, enet_protocol_command_size((uint8_t)kind));
    return (command->header.command & ENET_PROTOCOL_COMMAND_MASK) == kind;
}

/* A port's last user may have left a connection behind, and ENet would take that one's goodbye for
 * the next one's. So a client hears nothing before the answer to its connect... */
static bool is_for_earlier_connection(const ENetPeer *peer, Bytes datagram, uint16_t header)
{
    ENetProtocol answer = {0};
    return peer->state == ENET_PEER_STATE_CONNECTING &&
           (!read_command(datagram, header, ENET_PROTOCOL_COMMAND_VERIFY_CONNECT, &answer) ||
            answer.verifyConnect.connectID != peer->connectID);
}

/* ...and a server says no more goodbyes to an address that connects anew. */
static void forget_goodbyes_to(ENetHost *host, Address address)
{
    for (ENetPeer *peer = host->peers; peer < host->peers + host->peerCount; peer++) {
        if ((peer->state == ENET_PEER_STATE_DISCONNECTING ||
             peer->state == ENET_PEER_STATE_DISCONNECT_LATER) &&
            address_equal(from_enet(peer->address), address)) {
            enet_peer_reset(peer);
        }
    }
}

static bool is_from_peer(const ENetHost *host, uint32_t peer, Address from)
{
    return peer < host->peerCount && host->peers[peer].state != ENET_PEER_STATE_DISCONNECTED &&
           address_equal(from_enet(host->peers[peer].address), from);
}

/* Sees each datagram first. Returns 0 to let ENet have it. */
static int ENET_CALLBACK intercept(ENetHost *host, ENetEvent *event)
{
    (void)event;
    const LinkHandler *handler = being_polled->handler;
    Bytes datagram = {host->receivedData, host->receivedDataLength};
    Address from = from_enet(host->receivedAddress);
    uint16_t header =
        (uint16_t)(datagram.size >= 2 ? datagram.data[0] << 8 | datagram.data[1] : UINT16_MAX);
    uint32_t peer = header & ENET_PROTOCOL_MAXIMUM_PEER_ID;
    if (!(header & ENET_PROTOCOL_HEADER_FLAG_COMPRESSED)) {
        ENetProtocol command = {0};
        if (is_from_peer(host, peer, from)) {
            return is_for_earlier_connection(&host->peers[peer], datagram, header);
        }
        if (peer == ENET_PROTOCOL_MAXIMUM_PEER_ID &&
            read_command(datagram, header, ENET_PROTOCOL_COMMAND_CONNECT, &command)) {
            uint32_t cookie = ENET_NET_TO_HOST_32(command.connect.data);
            if (handler->admit == NULL || !handler->admit(handler->context, from, cookie)) {
                return 1;
            }
            forget_goodbyes_to(host, from);
            return 0;
        }
    }
    if (handler->datagram != NULL) {
        handler->datagram(handler->context, from, datagram);
    }
    return 1;
}

static void configure_peer(ENetPeer *peer)
{
    /* With any deceleration, ENet silently drops tick packets whenever the round trip rises. */
    enet_peer_throttle_configure(peer, ENET_PEER_PACKET_THROTTLE_INTERVAL,
                                 ENET_PEER_PACKET_THROTTLE_SCALE, 0);
    enet_peer_timeout(peer, 0, ENET_TIMEOUT_MS, ENET_TIMEOUT_MS);
    /* The client chose it. */
    peer->mtu = peer->mtu < TUNNEL_MTU ? peer->mtu : TUNNEL_MTU;
}

static void deliver(EnetLink *self, const ENetEvent *event)
{
    const LinkHandler *handler = self->handler;
    PeerId peer = event->peer->incomingPeerID;
    Slot *slot = &self->slots[peer];
    if (event->type == ENET_EVENT_TYPE_CONNECT) {
        configure_peer(event->peer);
        slot->is_open = true;
        if (handler->connected != NULL) {
            handler->connected(handler->context, peer, from_enet(event->peer->address));
        }
    } else if (event->type == ENET_EVENT_TYPE_RECEIVE) {
        if (slot->is_open && handler->message != NULL) {
            handler->message(handler->context, peer, (Lane)event->channelID,
                             (Bytes){event->packet->data, event->packet->dataLength});
        }
        enet_packet_destroy(event->packet);
    } else if (slot->is_open) {
        slot->is_open = false;
        if (handler->disconnected != NULL) {
            handler->disconnected(handler->context, peer);
        }
    }
}

static bool is_in_limbo(const EnetLink *self, PeerId peer)
{
    return !self->slots[peer].is_open &&
           self->host->peers[peer].state != ENET_PEER_STATE_DISCONNECTED;
}

/* ENet would keep a slot for half a minute for a connect or a goodbye that nobody answers. */
static void sweep_limbo(EnetLink *self, int64_t now_us)
{
    for (PeerId peer = 0; peer < self->link.max_peers; peer++) {
        Slot *slot = &self->slots[peer];
        ENetPeer *enet_peer = &self->host->peers[peer];
        if (!is_in_limbo(self, peer)) {
            slot->limbo_since_us = 0;
        } else if (slot->limbo_since_us == 0 || slot->connect_id != enet_peer->connectID) {
            slot->limbo_since_us = now_us;
            slot->connect_id = enet_peer->connectID;
        } else if (now_us - slot->limbo_since_us >= HANDSHAKE_TIMEOUT_US) {
            enet_peer_reset(enet_peer);
        }
    }
}

/* ENet waits half a second before it has measured a round trip, and doubles its wait after each
 * resend, so that one loss would spoil a join and an outage would be followed by as long a silence.
 * Our few reliable messages are no burden on a network. */
static void limit_backoff(ENetPeer *peer)
{
    bool is_measured = peer->lastReceiveTime != 0;
    uint32_t longest_ms = is_measured ? peer->roundTripTime * 5 / 4 + 50 : FIRST_RESEND_MS;
    ENetList *sent = &peer->sentReliableCommands;
    for (ENetListIterator at = enet_list_begin(sent); at != enet_list_end(sent);
         at = enet_list_next(at)) {
        ENetOutgoingCommand *command = (ENetOutgoingCommand *)at;
        if (command->roundTripTimeout > longest_ms) {
            command->roundTripTimeout = longest_ms;
            peer->nextTimeout = peer->host->serviceTime;
        }
    }
}

/* ENet's own counters have 32 bits. */
static void count_bytes(EnetLink *self)
{
    self->link.sent_bytes += self->host->totalSentData;
    self->link.received_bytes += self->host->totalReceivedData;
    self->host->totalSentData = self->host->totalReceivedData = 0;
}

static void poll_link(Link *link, int64_t now_us, const LinkHandler *handler)
{
    EnetLink *self = (EnetLink *)link;
    self->handler = handler;
    if (now_us >= self->next_sweep_us) {
        self->next_sweep_us = now_us + SWEEP_INTERVAL_US;
        sweep_limbo(self, now_us);
        for (PeerId peer = 0; peer < link->max_peers; peer++) {
            limit_backoff(&self->host->peers[peer]);
        }
    }
    int64_t most_services =
        min_int(MOST_SLOTS_WALKED_PER_POLL / max_int(link->max_peers, 1), MOST_SERVICES_PER_POLL);
    udp_batch_begin(self->batch);
    udp_batch_has_more(self->batch); /* which clears the way of junk */
    for (bool has_more = true; has_more && most_services-- > 0;) {
        ENetEvent event;
        being_polled = self;
        /* One failed send gives -1, and the next call works. It may give 0 with more to read. */
        for (int result = enet_host_service(self->host, &event, 0); result > 0;
             result = enet_host_check_events(self->host, &event)) {
            deliver(self, &event);
        }
        has_more = udp_batch_has_more(self->batch);
    }
    for (uint32_t junk = udp_batch_take_junk(self->batch); junk > 0 && handler->datagram != NULL;
         junk--) {
        handler->datagram(handler->context, (Address){0}, (Bytes){0});
    }
    udp_batch_end(self->batch);
    count_bytes(self);
}

static void send_datagram(Link *link, Address to, Bytes bytes)
{
    ENetAddress address = to_enet(to);
    ENetBuffer buffer = {.data = (void *)bytes.data, .dataLength = bytes.size};
    enet_socket_send(((EnetLink *)link)->host->socket, &address, &buffer, 1);
    link->sent_bytes += bytes.size;
}

static PeerId connect_to(Link *link, Address to, uint32_t cookie)
{
    EnetLink *self = (EnetLink *)link;
    ENetAddress address = to_enet(to);
    const ENetPeer *peer = enet_host_connect(self->host, &address, LANE_COUNT, cookie);
    if (peer == NULL) {
        return NO_PEER;
    }
    self->slots[peer->incomingPeerID].is_open = true;
    return peer->incomingPeerID;
}

static void send_message(Link *link, PeerId peer, Lane lane, Bytes bytes)
{
    uint32_t flags =
        lane == LANE_CONTROL ? ENET_PACKET_FLAG_RELIABLE : ENET_PACKET_FLAG_UNSEQUENCED;
    ENetPacket *packet = must_have(enet_packet_create(bytes.data, bytes.size, flags));
    if (enet_peer_send(&((EnetLink *)link)->host->peers[peer], (uint8_t)lane, packet) != 0) {
        enet_packet_destroy(packet);
    }
}

static void close_peer(Link *link, PeerId peer)
{
    EnetLink *self = (EnetLink *)link;
    self->slots[peer].is_open = false;
    enet_peer_disconnect_later(&self->host->peers[peer], 0);
}

static void flush_link(Link *link)
{
    EnetLink *self = (EnetLink *)link;
    udp_batch_begin(self->batch);
    enet_host_flush(self->host);
    udp_batch_end(self->batch);
}

static bool is_closing(const Link *link)
{
    for (PeerId peer = 0; peer < link->max_peers; peer++) {
        if (is_in_limbo((const EnetLink *)link, peer)) {
            return true;
        }
    }
    return false;
}

static uint32_t rtt_ms(const Link *link, PeerId peer)
{
    return ((const EnetLink *)link)->host->peers[peer].roundTripTime;
}

static void free_link(Link *link)
{
    EnetLink *self = (EnetLink *)link;
    enet_host_destroy(self->host);
    enet_deinitialize();
    udp_batch_free(self->batch);
    free(self->slots);
    free(self);
}

static const LinkOps enet_ops = {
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

static void configure_host(ENetHost *host, const EnetLinkDef *def)
{
    host->intercept = intercept;
    host->maximumPacketSize = MAX_MESSAGE_BYTES;
    host->maximumWaitingData = MAX_WAITING_BYTES;
    host->mtu = TUNNEL_MTU;
    /* The peers were reset, and took the host's MTU, before it could be changed. */
    for (size_t i = 0; i < host->peerCount; i++) {
        host->peers[i].mtu = TUNNEL_MTU;
    }
    if (def->max_peers_per_host != 0) {
        host->duplicatePeers = def->max_peers_per_host;
    }
    if (def->buffer_bytes != 0) {
        enet_socket_set_option(host->socket, ENET_SOCKOPT_RCVBUF, (int)def->buffer_bytes);
        enet_socket_set_option(host->socket, ENET_SOCKOPT_SNDBUF, (int)def->buffer_bytes);
    }
}

Link *enet_link_open(const EnetLinkDef *def, Error *error)
{
    ENetAddress address = to_enet(def->bind);
    ENetHost *host = enet_initialize() == 0
                         ? enet_host_create(&address, def->max_peers, LANE_COUNT, 0, 0)
                         : NULL;
    if (host == NULL) {
        fail(error, "cannot open UDP %s: %s", address_text(def->bind).text, strerror(errno));
        return NULL;
    }
    configure_host(host, def);
    EnetLink *self = must_allocate(1, sizeof *self);
    self->link = (Link){&enet_ops, def->max_peers, from_enet(host->address)};
    self->host = host;
    self->batch =
        udp_batch_create(host->socket, (uint32_t)clamp_int(def->max_peers, 4, BATCH_DATAGRAMS));
    self->slots = must_allocate(def->max_peers, sizeof(Slot));
    return &self->link;
}

uint32_t enet_link_buffer_bytes(const Link *link)
{
    int bytes = 0;
    socklen_t size = sizeof bytes;
    getsockopt(((const EnetLink *)link)->host->socket, SOL_SOCKET, SO_RCVBUF, &bytes, &size);
    return (uint32_t)bytes;
}

void enet_link_wait(const Link *link, int64_t timeout_us)
{
    struct pollfd socket = {.fd = ((const EnetLink *)link)->host->socket, .events = POLLIN};
    poll(&socket, 1, (int)clamp_int((timeout_us + MS_US - 1) / MS_US, 0, 1000));
}

Address enet_link_client_address(Address server)
{
    return (Address){host_is_loopback(server.host) ? HOST_LOOPBACK : HOST_ANY, 0};
}
