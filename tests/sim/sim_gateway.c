#include "tests/sim/sim_gateway.h"

#include "base/memory.h"
#include "proto/transport/pipe.h"

/* A pipe's number is that of its peer on the link. */
typedef struct SimGateway {
    PipeTransport pipes;
    NetTransportOps ops;
    const Sim *sim;
    NetTransport *link;
    PipeKind kind;
    const NetTransportHandler *handler; /* during a poll */
    Pipe storage[];
} SimGateway;

/* The queues of the simulated network are at the players' ends. */
static int64_t queue_us_towards(const Sim *sim, NetAddress address)
{
    for (uint32_t i = 0; i < sim->player_count; i++) {
        if (net_address_equal(sim->players[i]->link->address, address)) {
            return net_sim_traffic(sim->players[i]->link).queue_us;
        }
    }
    return 0;
}

static bool send_message(void *context, NetPeer pipe, NetChannel channel, Bytes message)
{
    SimGateway *self = context;
    sim_pipe_send(self->link, pipe, self->kind, channel, message,
                  queue_us_towards(self->sim, self->storage[pipe].address));
    return true;
}

static void close_pipe(void *context, NetPeer pipe)
{
    NetTransport *link = ((SimGateway *)context)->link;
    link->ops->close(link, pipe);
}

static bool admit(void *context, NetAddress from, uint32_t cookie)
{
    (void)context;
    (void)from;
    (void)cookie;
    return true;
}

static void on_connected(void *context, NetPeer peer, NetAddress address)
{
    pipe_on_opened(&((SimGateway *)context)->pipes, peer, address);
}

static void on_packet(void *context, NetPeer peer, NetChannel channel, const void *data,
                      size_t size)
{
    (void)channel;
    SimGateway *self = context;
    pipe_on_message(&self->pipes, peer, (Bytes){data, size}, self->handler);
}

static void on_disconnected(void *context, NetPeer peer)
{
    SimGateway *self = context;
    pipe_on_closed(&self->pipes, peer, self->handler);
}

static void poll_link(NetTransport *transport, int64_t now_us, const NetTransportHandler *handler)
{
    SimGateway *self = (SimGateway *)transport;
    self->handler = handler;
    pipe_transport_update(&self->pipes, now_us, handler);
    self->link->ops->poll(
        self->link, now_us,
        &(NetTransportHandler){self, NULL, admit, on_connected, on_packet, on_disconnected});
}

static void destroy(NetTransport *transport)
{
    net_transport_destroy(sim_gateway_link(transport));
    free(transport);
}

NetTransport *sim_gateway_create(const Sim *sim, NetTransport *link, PipeKind kind)
{
    SimGateway *self = must_allocate(1, sizeof *self + link->max_peers * sizeof(Pipe));
    self->pipes = (PipeTransport){{&self->ops, link->max_peers, link->address},
                                  {self, send_message, close_pipe},
                                  self->storage};
    self->ops = pipe_transport_ops(kind == PIPE_KIND_WEBRTC ? "webrtc" : "websocket");
    self->ops.poll = poll_link;
    self->ops.destroy = destroy;
    self->sim = sim;
    self->link = link;
    self->kind = kind;
    return &self->pipes.transport;
}

NetTransport *sim_gateway_link(NetTransport *gateway)
{
    return ((SimGateway *)gateway)->link;
}
