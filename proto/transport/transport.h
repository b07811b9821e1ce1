/* Calls of a NetTransport's functions. Nothing that a transport delivers is authentic until the
 * secure channel says so. */
#pragma once

#include "base/bytes.h"

#include <carom/net.h>

/* Whether it is there, and has every function that is not optional. */
bool transport_is_whole(const NetTransport *transport);

static inline void transport_poll(NetTransport *transport, int64_t now_us,
                                  const NetTransportHandler *handler)
{
    transport->ops->poll(transport, now_us, handler);
}

static inline void transport_send_datagram(NetTransport *transport, NetAddress to, Bytes bytes)
{
    transport->ops->send_datagram(transport, to, bytes.data, bytes.size);
}

static inline NetPeer transport_connect(NetTransport *transport, NetAddress to, uint32_t cookie)
{
    return transport->ops->connect(transport, to, cookie);
}

static inline bool transport_send(NetTransport *transport, NetPeer peer, NetChannel channel,
                                  Bytes bytes)
{
    return transport->ops->send(transport, peer, channel, bytes.data, bytes.size);
}

static inline void transport_close(NetTransport *transport, NetPeer peer)
{
    transport->ops->close(transport, peer);
}

static inline void transport_flush(NetTransport *transport)
{
    if (transport->ops->flush != NULL) {
        transport->ops->flush(transport);
    }
}

static inline uint32_t transport_rtt_ms(const NetTransport *transport, NetPeer peer)
{
    return transport->ops->rtt_ms(transport, peer);
}
