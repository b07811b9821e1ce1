/* A link: how a core reaches the network without knowing whether it is ENet or simulated.
 *
 * It carries bare datagrams, and connections with a reliable and an unreliable lane. Nothing that
 * it delivers is authentic until the channel says so. */
#pragma once

#include "base/bytes.h"
#include "proto/transport/address.h"

typedef enum Lane {
    LANE_CONTROL, /* reliable and in order */
    LANE_TICK,    /* may be lost, doubled or reordered */
    LANE_COUNT,
} Lane;

/* Below the link's max_peers, and used again once its connection is over. */
typedef uint32_t PeerId;
#define NO_PEER UINT32_MAX

/* Any of them may be NULL. They may call the link, except to poll or free it. Bytes are borrowed.
 */
typedef struct LinkHandler {
    void *context;
    /* Whatever belongs to no connection: a query, its reply, or junk. */
    void (*datagram)(void *context, Address from, Bytes bytes);
    /* Whether a connect may take a peer slot. Without this function, none may. */
    bool (*admit)(void *context, Address from, uint32_t cookie);
    void (*connected)(void *context, PeerId peer, Address address);
    void (*message)(void *context, PeerId peer, Lane lane, Bytes bytes);
    /* Also when a connect fails. Never for a peer that this side closed. */
    void (*disconnected)(void *context, PeerId peer);
} LinkHandler;

typedef struct Link Link;

typedef struct LinkOps {
    void (*poll)(Link *link, int64_t now_us, const LinkHandler *handler);
    void (*send_datagram)(Link *link, Address to, Bytes bytes);
    PeerId (*connect)(Link *link, Address to, uint32_t cookie);
    void (*send)(Link *link, PeerId peer, Lane lane, Bytes bytes);
    void (*close)(Link *link, PeerId peer);
    void (*flush)(Link *link);
    bool (*is_closing)(const Link *link);
    uint32_t (*rtt_ms)(const Link *link, PeerId peer);
    void (*free)(Link *link);
} LinkOps;

/* The first member of each kind of link. */
struct Link {
    const LinkOps *ops;
    uint32_t max_peers;
    Address address;                     /* its own */
    uint64_t sent_bytes, received_bytes; /* of UDP payload; a simulated link counts neither */
};

/* Hands everything that has arrived to the handler. It does not wait. */
static inline void link_poll(Link *link, int64_t now_us, const LinkHandler *handler)
{
    link->ops->poll(link, now_us, handler);
}

static inline void link_send_datagram(Link *link, Address to, Bytes bytes)
{
    link->ops->send_datagram(link, to, bytes);
}

/* NO_PEER if every slot is taken. */
static inline PeerId link_connect(Link *link, Address to, uint32_t cookie)
{
    return link->ops->connect(link, to, cookie);
}

/* Queues a message until the next flush or poll. */
static inline void link_send(Link *link, PeerId peer, Lane lane, Bytes bytes)
{
    link->ops->send(link, peer, lane, bytes);
}

/* The handler hears no more of this peer. What was sent reliably is still delivered, if the link is
 * polled until link_is_closing is false. */
static inline void link_close(Link *link, PeerId peer)
{
    link->ops->close(link, peer);
}

static inline void link_flush(Link *link)
{
    link->ops->flush(link);
}

static inline bool link_is_closing(const Link *link)
{
    return link->ops->is_closing(link);
}

static inline uint32_t link_rtt_ms(const Link *link, PeerId peer)
{
    return link->ops->rtt_ms(link, peer);
}

static inline void link_free(Link *link)
{
    if (link != NULL) {
        link->ops->free(link);
    }
}
