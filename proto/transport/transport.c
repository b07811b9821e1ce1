#include "proto/transport/transport.h"

bool transport_is_whole(const NetTransport *transport)
{
    const NetTransportOps *ops = transport != NULL ? transport->ops : NULL;
    return ops != NULL && ops->poll != NULL && ops->send_datagram != NULL && ops->connect != NULL &&
           ops->send != NULL && ops->close != NULL && ops->rtt_ms != NULL && ops->destroy != NULL;
}

void net_transport_destroy(NetTransport *transport)
{
    if (transport != NULL) {
        transport->ops->destroy(transport);
    }
}

void net_transport_wait(const NetTransport *transport, int64_t timeout_us)
{
    if (transport->ops->wait != NULL) {
        transport->ops->wait(transport, timeout_us);
    }
}

bool net_transport_is_closing(const NetTransport *transport)
{
    return transport->ops->is_closing != NULL && transport->ops->is_closing(transport);
}
