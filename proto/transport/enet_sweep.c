/* A regular pass over ENet's peers, which shortens its waits to resend and to give up. */
#include "base/scalar.h"
#include "proto/common/game_spec.h"
#include "proto/transport/enet_internal.h"

enum {
    /* Before a round trip has been measured, as for a connect and its answer. */
    QUICK_RESENDS = 3,
    QUICK_RESEND_MS = 60,
    UNMEASURED_RESEND_MS = 200,
    STEADY_RESEND_BYTES = 2048, /* see limit_backoff */
};

#define SWEEP_INTERVAL_US (100 * MS_US)
#define CONNECTING_SWEEP_INTERVAL_US (20 * MS_US)

void sweep_soon(EnetTransport *self)
{
    self->next_sweep_us = min_int(self->next_sweep_us, self->now_us + CONNECTING_SWEEP_INTERVAL_US);
}

/* ENet would keep a peer for half a minute for a connect or a goodbye that nobody answers. */
static void sweep_half_open(EnetTransport *self, int64_t now_us)
{
    for (NetPeer peer = 0; peer < self->transport.max_peers; peer++) {
        PeerState *state = &self->peers[peer];
        ENetPeer *enet_peer = &self->host->peers[peer];
        if (!is_half_open(self, peer)) {
            state->half_open_since_us = 0;
        } else if (state->half_open_since_us == 0 || state->connect_id != enet_peer->connectID) {
            state->half_open_since_us = now_us;
            state->connect_id = enet_peer->connectID;
        } else if (now_us - state->half_open_since_us >= SILENCE_TIMEOUT_US) {
            enet_peer_reset(enet_peer);
        }
    }
}

static uint32_t longest_wait_ms(const ENetPeer *peer, const ENetOutgoingCommand *command)
{
    if (peer->lastReceiveTime != 0) {
        return peer->roundTripTime * 5 / 4 + 50;
    }
    return command->sendAttempts <= QUICK_RESENDS ? QUICK_RESEND_MS : UNMEASURED_RESEND_MS;
}

/* ENet waits half a second before it has measured a round trip, and doubles its wait after each
 * resend, so that one loss would spoil a join and an outage would be followed by as long a silence.
 * So a few bytes are resent at a steady pace. More are a snapshot's, which may be waiting in the
 * queue of a narrow link, and they keep ENet's backoff. */
static void limit_backoff(ENetPeer *peer)
{
    ENetList *sent = &peer->sentReliableCommands;
    if (peer->reliableDataInTransit > STEADY_RESEND_BYTES) {
        return;
    }
    for (ENetListIterator at = enet_list_begin(sent); at != enet_list_end(sent);
         at = enet_list_next(at)) {
        ENetOutgoingCommand *command = (ENetOutgoingCommand *)at;
        uint32_t longest_ms = longest_wait_ms(peer, command);
        if (command->roundTripTimeout > longest_ms) {
            command->roundTripTimeout = longest_ms;
            peer->nextTimeout = peer->host->serviceTime;
        }
    }
}

void sweep_peers(EnetTransport *self)
{
    self->next_sweep_us = self->now_us + SWEEP_INTERVAL_US;
    sweep_half_open(self, self->now_us);
    for (ENetPeer *peer = self->host->peers; peer < self->host->peers + self->host->peerCount;
         peer++) {
        limit_backoff(peer);
        self->peers[peer->incomingPeerID].rtt_ms = peer->roundTripTime;
        if (peer->state == ENET_PEER_STATE_CONNECTING ||
            peer->state == ENET_PEER_STATE_ACKNOWLEDGING_CONNECT) {
            sweep_soon(self);
        }
    }
}
