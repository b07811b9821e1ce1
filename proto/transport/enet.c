/* The transport between native programs: ENet on one UDP socket.
 *
 * An unreliable packet needs nothing of ENet but its connection. So it goes out at once as a short
 * datagram: ENet's two bytes of header, with the flag for compression, which we have no other use
 * for, and then the packet. That saves 8 bytes and ENet's queues. */
#include "base/scalar.h"
#include "proto/common/allocator.h"
#include "proto/common/game_spec.h"
#include "proto/transport/enet_internal.h"

#include <errno.h>
#include <poll.h>

enum {
    TUNNEL_MTU = 1200 - 28, /* what VPNs and tunnels still carry, less the IP and UDP headers */
    MAX_WAITING_BYTES = 512 * 1024,
    /* So that a flood cannot keep a poll from returning. A service call walks every peer. */
    MAX_PEERS_WALKED_PER_POLL = 256 * 1024,
    MAX_SERVICES_PER_POLL = 4096,
    /* The library's own rule on silence decides, and not ENet's on one unlucky resend. */
    ENET_TIMEOUT_MS = 30000,
    DATAGRAMS_PER_SERVICE = 256, /* the most that one enet_host_service reads */
    MAX_JUNK_AT_ONCE = 4096,
    CHANNEL_COUNT = 2,
    /* The library's own messages, once a second, measure the round trip and keep a route open. */
    PING_INTERVAL_MS = 2000,
};

static uint16_t short_header(uint16_t peer, uint8_t session)
{
    return (uint16_t)(ENET_PROTOCOL_HEADER_FLAG_COMPRESSED |
                      session << ENET_PROTOCOL_HEADER_SESSION_SHIFT | peer);
}

static void configure_peer(ENetPeer *peer)
{
    /* With any deceleration, ENet silently drops tick packets whenever the round trip rises. */
    enet_peer_throttle_configure(peer, ENET_PEER_PACKET_THROTTLE_INTERVAL,
                                 ENET_PEER_PACKET_THROTTLE_SCALE, 0);
    enet_peer_timeout(peer, 0, ENET_TIMEOUT_MS, ENET_TIMEOUT_MS);
    enet_peer_ping_interval(peer, PING_INTERVAL_MS);
    /* The client chose it. */
    peer->mtu = peer->mtu < TUNNEL_MTU ? peer->mtu : TUNNEL_MTU;
}

static void deliver(EnetTransport *self, const ENetEvent *event, const NetTransportHandler *handler)
{
    NetPeer peer = event->peer->incomingPeerID;
    PeerState *state = &self->peers[peer];
    if (event->type == ENET_EVENT_TYPE_CONNECT) {
        configure_peer(event->peer);
        self->sessions[0] = event->peer->incomingSessionID;
        self->sessions[1] = event->peer->outgoingSessionID;
        state->is_open = self->has_queued = true;
        state->address = event->peer->address;
        state->rtt_ms = event->peer->roundTripTime;
        state->sent_header =
            short_header(event->peer->outgoingPeerID, event->peer->outgoingSessionID);
        state->expected_header = short_header((uint16_t)peer, event->peer->incomingSessionID);
        if (handler->connected != NULL) {
            handler->connected(handler->context, peer, from_enet(event->peer->address));
        }
    } else if (event->type == ENET_EVENT_TYPE_RECEIVE) {
        if (state->is_open && handler->packet != NULL) {
            handler->packet(handler->context, peer, (NetChannel)event->channelID,
                            event->packet->data, event->packet->dataLength);
        }
        enet_packet_destroy(event->packet);
    } else if (state->is_open) {
        state->is_open = false;
        if (handler->disconnected != NULL) {
            handler->disconnected(handler->context, peer);
        }
    }
}

/* ENet's own counters have 32 bits. */
static void count_bytes(EnetTransport *self)
{
    self->transport.sent_bytes += self->host->totalSentData;
    self->transport.received_bytes += self->host->totalReceivedData;
    self->host->totalSentData = self->host->totalReceivedData = 0;
}

/* Throws away the datagrams at the head of the socket's queue that would stop ENet's reading: it
 * takes an empty one for the end of the queue, and an oversized one for an error. Returns whether
 * another is waiting. */
static bool skip_junk(const EnetTransport *self, const NetTransportHandler *handler)
{
    uint8_t buffer[ENET_PROTOCOL_MAXIMUM_MTU + 1];
    for (int junk = 0; junk < MAX_JUNK_AT_ONCE; junk++) {
        ssize_t size = recv(self->host->socket, buffer, sizeof buffer, MSG_PEEK | MSG_DONTWAIT);
        if (size != 0 && size != sizeof buffer) {
            return size > 0;
        }
        if (recv(self->host->socket, buffer, 0, MSG_DONTWAIT) >= 0 && handler->datagram != NULL) {
            handler->datagram(handler->context, (NetAddress){0}, buffer, 0);
        }
    }
    return false;
}

/* Has ENet read the socket once, and delivers its events. Returns whether it stopped reading before
 * the queue's end: at its limit, at a connect or a disconnect, or at a failed send. */
static bool service(EnetTransport *self, const NetTransportHandler *handler)
{
    Service call = {.self = self, .handler = handler};
    self->host->totalReceivedPackets = 0;
    int result = enet_host_service(self->host, &call.event, 0);
    bool stopped_early = result < 0 || (result > 0 && call.event.type != ENET_EVENT_TYPE_RECEIVE) ||
                         self->host->totalReceivedPackets >= DATAGRAMS_PER_SERVICE;
    self->has_queued |= stopped_early; /* it has not sent its acknowledgements */
    for (; result > 0; result = enet_host_check_events(self->host, &call.event)) {
        deliver(self, &call.event, handler);
    }
    return stopped_early;
}

static void poll_socket(NetTransport *transport, int64_t now_us, const NetTransportHandler *handler)
{
    EnetTransport *self = (EnetTransport *)transport;
    int64_t most_services =
        min_int(MAX_PEERS_WALKED_PER_POLL / transport->max_peers, MAX_SERVICES_PER_POLL);
    self->now_us = now_us;
    if (now_us >= self->next_sweep_us) {
        sweep_peers(self);
    }
    for (int64_t done = 0; done < most_services; done++) {
        bool stopped_early = service(self, handler);
        bool is_fruitless = done > 0 && self->host->totalReceivedPackets == 0;
        if (!stopped_early && (is_fruitless || !skip_junk(self, handler))) {
            break;
        }
    }
    count_bytes(self);
}

static void send_datagram(NetTransport *transport, NetAddress to, const void *data, size_t size)
{
    ENetAddress address = to_enet(to);
    ENetBuffer buffer = {.data = (void *)data, .dataLength = size};
    if (to.family == NET_FAMILY_IPV4) {
        enet_socket_send(net_enet_socket(transport), &address, &buffer, 1);
        transport->sent_bytes += size;
    }
}

/* ENet tells connections apart by two bits of session, and a server gives a connect the session
 * after the one that it names. By naming the latest connection's, the new one is deaf to that one's
 * packets and goodbye, even where a restarted server gives both the same peer. */
static void name_latest_sessions(EnetTransport *self)
{
    ENetHost *host = self->host;
    for (ENetPeer *peer = host->peers; peer < host->peers + host->peerCount; peer++) {
        if (peer->state == ENET_PEER_STATE_DISCONNECTED) {
            peer->incomingSessionID = self->sessions[0];
            peer->outgoingSessionID = self->sessions[1];
        }
    }
}

static NetPeer connect_to(NetTransport *transport, NetAddress to, uint32_t cookie)
{
    EnetTransport *self = (EnetTransport *)transport;
    ENetAddress address = to_enet(to);
    name_latest_sessions(self);
    const ENetPeer *peer = to.family == NET_FAMILY_IPV4
                               ? enet_host_connect(self->host, &address, CHANNEL_COUNT, cookie)
                               : NULL;
    if (peer == NULL) {
        return NET_NO_PEER;
    }
    PeerState *state = &self->peers[peer->incomingPeerID];
    state->is_open = self->has_queued = true;
    state->sent_header = state->expected_header = 0;
    sweep_soon(self);
    return peer->incomingPeerID;
}

static void send_short_datagram(EnetTransport *self, const PeerState *to, Bytes packet)
{
    uint16_t header = ENET_HOST_TO_NET_16(to->sent_header);
    const ENetBuffer parts[] = {{.data = &header, .dataLength = sizeof header},
                                {.data = (void *)packet.data, .dataLength = packet.size}};
    enet_socket_send(self->host->socket, &to->address, parts, COUNT_OF(parts));
    self->transport.sent_bytes += sizeof header + packet.size;
}

/* A packet to a peer that is closing is dropped, which is no failure. */
static bool send_packet(NetTransport *transport, NetPeer peer, NetChannel channel, const void *data,
                        size_t size)
{
    EnetTransport *self = (EnetTransport *)transport;
    PeerState *state = &self->peers[peer];
    /* Behind a reliable packet it goes through ENet, and shares that one's datagram. */
    if (channel == NET_CHANNEL_UNRELIABLE && state->is_open && state->sent_header != 0 &&
        state->queued_before_flush != self->flushes + 1 && size <= NET_MAX_PACKET_SIZE) {
        send_short_datagram(self, state, (Bytes){data, size});
        return true;
    }
    ENetPeer *to = &self->host->peers[peer];
    if (to->state != ENET_PEER_STATE_CONNECTED || channel >= to->channelCount) {
        return true;
    }
    state->queued_before_flush = self->flushes + 1;
    self->has_queued = true;
    ENetPacket *packet = enet_packet_create(
        data, size,
        channel == NET_CHANNEL_RELIABLE ? ENET_PACKET_FLAG_RELIABLE : ENET_PACKET_FLAG_UNSEQUENCED);
    if (packet != NULL && enet_peer_send(to, (uint8_t)channel, packet) == 0) {
        return true;
    }
    enet_packet_destroy(packet);
    return false;
}

static void close_peer(NetTransport *transport, NetPeer peer)
{
    EnetTransport *self = (EnetTransport *)transport;
    self->peers[peer].is_open = false;
    self->has_queued = true;
    enet_peer_disconnect_later(&self->host->peers[peer], 0);
}

/* ENet's flush walks every peer, so it is left out when there is nothing to send. */
static void flush(NetTransport *transport)
{
    EnetTransport *self = (EnetTransport *)transport;
    if (self->has_queued) {
        enet_host_flush(self->host);
        self->has_queued = false;
        self->flushes++;
    }
}

static bool is_closing(const NetTransport *transport)
{
    for (NetPeer peer = 0; peer < transport->max_peers; peer++) {
        if (is_half_open((const EnetTransport *)transport, peer)) {
            return true;
        }
    }
    return false;
}

static uint32_t rtt_ms(const NetTransport *transport, NetPeer peer)
{
    return ((const EnetTransport *)transport)->peers[peer].rtt_ms;
}

static void wait_for_datagram(const NetTransport *transport, int64_t timeout_us)
{
    struct pollfd socket = {.fd = net_enet_socket(transport), .events = POLLIN};
    poll(&socket, 1, (int)((clamp_int(timeout_us, 0, SECOND_US) + MS_US - 1) / MS_US));
}

static void destroy(NetTransport *transport)
{
    EnetTransport *self = (EnetTransport *)transport;
    enet_host_destroy(self->host);
    enet_deinitialize();
    allocator_release(&self->allocator, self);
}

static const NetTransportOps enet_ops = {
    .name = "enet",
    .poll = poll_socket,
    .send_datagram = send_datagram,
    .connect = connect_to,
    .send = send_packet,
    .close = close_peer,
    .rtt_ms = rtt_ms,
    .destroy = destroy,
    .flush = flush,
    .is_closing = is_closing,
    .wait = wait_for_datagram,
};

static void configure_host(ENetHost *host, const NetEnetDef *def)
{
    host->intercept = intercept_datagram;
    host->maximumPacketSize = NET_MAX_PACKET_SIZE;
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

NetEnetDef net_enet_server_def(NetAddress bind)
{
    return (NetEnetDef){.bind = bind, .max_peers = 128};
}

/* A client of a server on loopback is not open to the rest of the network. */
NetEnetDef net_enet_client_def(NetAddress server)
{
    NetAddress bind =
        net_address_ipv4(net_address_is_loopback(server) ? INADDR_LOOPBACK : INADDR_ANY, 0);
    return (NetEnetDef){.bind = server.family == NET_FAMILY_IPV6 ? server : bind,
                        .max_peers = NET_CLIENT_PEERS};
}

static bool check_def(const NetEnetDef *def, NetFailure *failure)
{
    return allocator_check(&def->allocator, failure) && check_ipv4(def->bind, failure) &&
           ((def->max_peers >= 1 && def->max_peers <= NET_ENET_MAX_PEERS) ||
            failure_set(failure, NET_ERROR_BAD_DEFINITION,
                        "NetEnetDef.max_peers is %u, and must be 1 to %d", def->max_peers,
                        NET_ENET_MAX_PEERS));
}

NetTransport *net_enet_create(const NetEnetDef *def, NetFailure *failure)
{
    if (!check_def(def, failure)) {
        return NULL;
    }
    EnetTransport *self =
        allocator_take(&def->allocator, 1, sizeof *self + def->max_peers * sizeof(PeerState));
    if (self == NULL) {
        failure_no_memory(failure);
        return NULL;
    }
    ENetAddress address = to_enet(def->bind);
    self->allocator = def->allocator;
    self->host = enet_initialize() == 0
                     ? enet_host_create(&address, def->max_peers, CHANNEL_COUNT, 0, 0)
                     : NULL;
    if (self->host == NULL) {
        failure_set(failure, NET_ERROR_SOCKET, "cannot open UDP %s: %s",
                    net_address_text(def->bind).text, strerror(errno));
        allocator_release(&def->allocator, self);
        return NULL;
    }
    configure_host(self->host, def);
    self->transport = (NetTransport){&enet_ops, def->max_peers, from_enet(self->host->address)};
    return &self->transport;
}

int net_enet_socket(const NetTransport *transport)
{
    return ((const EnetTransport *)transport)->host->socket;
}

void net_enet_share_socket(NetTransport *transport, NetDatagramFilter *filter, void *context)
{
    ((EnetTransport *)transport)->filter = filter;
    ((EnetTransport *)transport)->filter_context = context;
}
