/* A browser's pipes on the simulated network. Each is one connection of a simulated transport, the
 * "link", which has the delays and the faults. */
#pragma once

#include "base/bytes.h"
#include "base/time_units.h"

#include <carom/net.h>

typedef enum PipeKind { PIPE_KIND_WEBRTC, PIPE_KIND_WEBSOCKET, PIPE_KIND_COUNT } PipeKind;

/* Where a server takes pipes of one kind. */
static inline NetAddress sim_pipe_address(NetAddress server, PipeKind kind)
{
    server.port = (uint16_t)(server.port + 1 + kind);
    return server;
}

/* On a WebSocket every message is resent until it arrives, and holds up those behind it. A sender
 * therefore drops an unreliable one while `queue_us` says that earlier ones are waiting. */
static inline void sim_pipe_send(NetTransport *link, NetPeer peer, PipeKind kind,
                                 NetChannel channel, Bytes message, int64_t queue_us)
{
    if (kind == PIPE_KIND_WEBRTC) {
        link->ops->send(link, peer, channel, message.data, message.size);
    } else if (channel == NET_CHANNEL_RELIABLE || queue_us < 100 * MS_US) {
        link->ops->send(link, peer, NET_CHANNEL_RELIABLE, message.data, message.size);
    }
}
