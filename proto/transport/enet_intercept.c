/* Sorts each datagram before ENet reads it: short datagrams, ENet's own, and connectionless ones. A
 * connect is checked for its cookie, and a peer is found for it. */
#include "base/bytes.h"
#include "base/scalar.h"
#include "proto/common/game_spec.h"
#include "proto/transport/enet_internal.h"

enum { SHORT_HEADER_BYTES = 2 };

/* Longer than a living peer is silent, and shorter than a client waits before it connects anew. */
#define STALE_US (400 * MS_US)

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
 * the next one's. So a client hears nothing before the answer to its connect. */
static bool is_for_earlier_connection(const ENetPeer *peer, Bytes datagram, uint16_t header)
{
    ENetProtocol answer = {0};
    return peer->state == ENET_PEER_STATE_CONNECTING &&
           (!read_command(datagram, header, ENET_PROTOCOL_COMMAND_VERIFY_CONNECT, &answer) ||
            answer.verifyConnect.connectID != peer->connectID);
}

/* A server stops resending its goodbye to an address that connects anew, since the new connection
 * would take that goodbye for its own. */
static void forget_goodbyes_to(ENetHost *host, NetAddress address)
{
    for (ENetPeer *peer = host->peers; peer < host->peers + host->peerCount; peer++) {
        if ((peer->state == ENET_PEER_STATE_DISCONNECTING ||
             peer->state == ENET_PEER_STATE_DISCONNECT_LATER) &&
            net_address_equal(from_enet(peer->address), address)) {
            enet_peer_reset(peer);
        }
    }
}

static bool is_from_peer(const ENetHost *host, uint32_t peer)
{
    return peer < host->peerCount && host->peers[peer].state != ENET_PEER_STATE_DISCONNECTED &&
           host->peers[peer].address.host == host->receivedAddress.host &&
           host->peers[peer].address.port == host->receivedAddress.port;
}

/* The peer that an earlier copy of the connect just received has taken, or NET_NO_PEER. */
static NetPeer find_connect(const ENetHost *host, const ENetProtocolConnect *connect)
{
    for (NetPeer peer = 0; peer < host->peerCount; peer++) {
        if (is_from_peer(host, peer) && host->peers[peer].connectID == connect->connectID) {
            return peer;
        }
    }
    return NET_NO_PEER;
}

/* Those whose addresses have all changed at once need more peers than are spare. So a connect that
 * ENet would refuse, in all or from its host, takes the peer that has been silent for longest. */
static void free_stale_peer(EnetTransport *self, const NetTransportHandler *handler)
{
    const ENetHost *host = self->host;
    uint32_t used = 0;
    uint32_t neighbours = 0;
    NetPeer stalest[2] = {NET_NO_PEER, NET_NO_PEER}; /* of all, and of the neighbours */
    int64_t heard_us[2] = {self->now_us - STALE_US, self->now_us - STALE_US};
    for (NetPeer peer = 0; peer < host->peerCount; peer++) {
        if (host->peers[peer].state == ENET_PEER_STATE_DISCONNECTED) {
            self->peers[peer].heard_us = self->now_us; /* the connect may be about to take it */
            continue;
        }
        bool is_neighbour = host->peers[peer].address.host == host->receivedAddress.host;
        used++;
        neighbours += is_neighbour;
        for (int i = 0; i <= is_neighbour; i++) {
            stalest[i] = self->peers[peer].heard_us < heard_us[i] ? peer : stalest[i];
            heard_us[i] = min_int(heard_us[i], self->peers[peer].heard_us);
        }
    }
    NetPeer peer = neighbours >= host->duplicatePeers ? stalest[1]
                   : used == host->peerCount          ? stalest[0]
                                                      : NET_NO_PEER;
    if (peer == NET_NO_PEER) {
        return;
    }
    bool was_open = self->peers[peer].is_open;
    self->peers[peer] = (PeerState){.heard_us = self->now_us};
    enet_peer_reset(&host->peers[peer]);
    if (was_open && handler->disconnected != NULL) {
        handler->disconnected(handler->context, peer);
    }
}

static bool is_short_datagram(const EnetTransport *self, uint32_t peer, uint16_t header)
{
    const ENetHost *host = self->host;
    const PeerState *state = &self->peers[peer < host->peerCount ? peer : 0];
    return state->is_open && state->expected_header != 0 && header == state->expected_header &&
           state->address.host == host->receivedAddress.host &&
           state->address.port == host->receivedAddress.port &&
           host->receivedDataLength <= SHORT_HEADER_BYTES + NET_MAX_PACKET_SIZE;
}

int ENET_CALLBACK intercept_datagram(ENetHost *host, ENetEvent *event)
{
    EnetTransport *self = ((Service *)event)->self;
    const NetTransportHandler *handler = ((Service *)event)->handler;
    Bytes datagram = {host->receivedData, host->receivedDataLength};
    uint16_t header =
        (uint16_t)(datagram.size >= 2 ? datagram.data[0] << 8 | datagram.data[1] : UINT16_MAX);
    uint32_t peer = header & ENET_PROTOCOL_MAXIMUM_PEER_ID;
    if (is_short_datagram(self, peer, header)) {
        self->peers[peer].heard_us = self->now_us;
        if (handler->packet != NULL) {
            handler->packet(handler->context, peer, NET_CHANNEL_UNRELIABLE,
                            datagram.data + SHORT_HEADER_BYTES, datagram.size - SHORT_HEADER_BYTES);
        }
        return 1;
    }
    bool is_enets = !(header & ENET_PROTOCOL_HEADER_FLAG_COMPRESSED);
    /* It has overtaken the start of its connection, or has come after the end. */
    if (!is_enets && is_from_peer(host, peer)) {
        return 1;
    }
    if (is_enets && is_from_peer(host, peer)) {
        self->peers[peer].heard_us = self->now_us;
        return is_for_earlier_connection(&host->peers[peer], datagram, header);
    }
    NetAddress from = from_enet(host->receivedAddress);
    if (self->filter != NULL &&
        self->filter(self->filter_context, from, datagram.data, datagram.size)) {
        return 1;
    }
    if (is_enets) {
        ENetProtocol command = {0};
        if (peer == ENET_PROTOCOL_MAXIMUM_PEER_ID &&
            read_command(datagram, header, ENET_PROTOCOL_COMMAND_CONNECT, &command)) {
            uint32_t cookie = ENET_NET_TO_HOST_32(command.connect.data);
            if (handler->admit == NULL || !handler->admit(handler->context, from, cookie)) {
                return 1;
            }
            forget_goodbyes_to(host, from);
            NetPeer taken = find_connect(host, &command.connect);
            if (taken != NET_NO_PEER) {
                self->peers[taken].heard_us = self->now_us;
                return 1;
            }
            free_stale_peer(self, handler);
            sweep_soon(self);
            return 0;
        }
    }
    if (handler->datagram != NULL) {
        handler->datagram(handler->context, from, datagram.data, datagram.size);
    }
    return 1;
}
