#include "tests/netcode/tap.h"

static bool send_and_show(NetTransport *transport, NetPeer peer, NetChannel channel,
                          const void *data, size_t size)
{
    const Tap *tap = (const Tap *)transport->ops;
    transport->ops = tap->inner;
    bool is_sent = tap->inner->send(transport, peer, channel, data, size);
    tap->function(tap->context, peer, channel, (Bytes){data, size});
    transport->ops = &tap->ops;
    return is_sent;
}

void tap_attach(Tap *tap, NetTransport *transport, TapFunction *function, void *context)
{
    *tap = (Tap){*transport->ops, transport->ops, function, context};
    tap->ops.send = send_and_show;
    transport->ops = &tap->ops;
}
