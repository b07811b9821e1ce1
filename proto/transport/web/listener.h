/* What the WebRTC server and the WebSocket server have in common. */
#pragma once

#include "base/bytes.h"

#include <carom/net_web.h>
#include <stdatomic.h>

/* The gateway's thread counts, and any thread reads. */
typedef struct WebCounters {
    _Atomic uint32_t tcp_connections;
    _Atomic uint64_t requests;
    _Atomic uint64_t drops[NET_WEB_DROP_COUNT];
} WebCounters;

/* How a server reports on its pipes. These must not call the server. */
typedef struct PipeListener {
    void *context;
    void (*opened)(void *context, NetPeer pipe, NetAddress address);
    /* Returns false to have the pipe closed. */
    bool (*message)(void *context, NetPeer pipe, Bytes message);
    void (*closed)(void *context, NetPeer pipe);
} PipeListener;

typedef struct PipeLimits {
    uint32_t max_pipes;
    uint32_t max_pipes_per_host;
} PipeLimits;

/* What may wait for a peer that does not read, before it is disconnected. */
enum { MAX_UNSENT_BYTES = 512 * 1024 };

/* An IPv6 customer gets a whole /64, so that counts as one host. */
static inline bool is_same_host(NetAddress a, NetAddress b)
{
    return net_address_is_in(a, b, a.family == NET_FAMILY_IPV6 ? 64 : 32);
}
