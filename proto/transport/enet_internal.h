/* What the files of the ENet transport share. */
#pragma once

#include "proto/transport/enet_address.h"

typedef struct PeerState {
    bool is_open;               /* the handler knows of it */
    uint32_t connect_id;        /* of the connection that `half_open_since_us` is about */
    int64_t half_open_since_us; /* when it was first seen opening or closing, or 0 */
    int64_t heard_us;
    /* Copied from ENet's much larger record, once it is connected. */
    ENetAddress address;
    uint32_t rtt_ms;
    uint16_t sent_header, expected_header; /* of a short datagram; 0 before that */
    uint32_t queued_before_flush; /* the number of the flush that its latest packet awaits */
} PeerState;

typedef struct EnetTransport {
    NetTransport transport;
    NetAllocator allocator;
    ENetHost *host;
    int64_t now_us, next_sweep_us;
    uint32_t flushes;
    bool has_queued;     /* anything that ENet has yet to send */
    uint8_t sessions[2]; /* a client's latest connection's, incoming and outgoing */
    NetDatagramFilter *filter;
    void *filter_context;
    PeerState peers[];
} EnetTransport;

/* ENet's intercept callback has no context, but it is given the event of the service call. */
typedef struct Service {
    ENetEvent event;
    EnetTransport *self;
    const NetTransportHandler *handler;
} Service;

static inline bool is_half_open(const EnetTransport *self, NetPeer peer)
{
    return !self->peers[peer].is_open &&
           self->host->peers[peer].state != ENET_PEER_STATE_DISCONNECTED;
}

/* The host's intercept callback, which sees each datagram first. Returns 0 to let ENet have it. */
int ENET_CALLBACK intercept_datagram(ENetHost *host, ENetEvent *event);

/* Shortens ENet's waits to resend and to give up. Call it when `next_sweep_us` has come. */
void sweep_peers(EnetTransport *self);

/* Brings the next sweep forward, so that the first resend of a connect or its answer is not late.
 */
void sweep_soon(EnetTransport *self);
