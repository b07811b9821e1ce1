#include "tests/gateway/standin.h"

#include "base/memory.h"
#include "base/time_units.h"
#include "proto/transport/socket_address.h"

#include <fcntl.h>
#include <unistd.h>

enum { PIPES = 2 * NET_CLIENT_PEERS };

#define OPEN_TIMEOUT_US (2 * SECOND_US)

typedef struct StandIn {
    PipeTransport pipes;
    NetTransportOps ops, pipe_ops;
    const StandInKind *kind;
    NetAddress server;
    Pipe storage[PIPES];
    StandInPipe *carried[PIPES];
    int64_t opening_until_us;
} StandIn;

static bool send_message(void *context, NetPeer pipe, NetChannel channel, Bytes message)
{
    StandIn *self = context;
    self->kind->send(self->carried[pipe], channel, message);
    return true;
}

static void close_pipe(void *context, NetPeer number)
{
    StandIn *self = context;
    StandInPipe *pipe = self->carried[number];
    self->kind->close(pipe);
    close(pipe->socket);
    buffer_release(&pipe->inbox, &(NetAllocator){0});
    free(pipe);
    self->carried[number] = NULL;
}

static void dial(StandIn *self, NetPeer number)
{
    SocketAddress address;
    socklen_t size = to_socket_address(self->server, &address);
    StandInPipe *pipe = self->carried[number] = must_allocate(1, self->kind->size);
    pipe->socket = socket(address.any.sa_family, self->kind->socket_type, 0);
    pipe->has_ended = connect(pipe->socket, &address.any, size) != 0;
    fcntl(pipe->socket, F_SETFL, O_NONBLOCK);
    self->kind->open(pipe);
    self->opening_until_us = self->pipes.now_us + OPEN_TIMEOUT_US;
}

/* The client repeats its query, so one that finds no pipe is simply lost. */
static void send_datagram(NetTransport *transport, NetAddress to, const void *data, size_t size)
{
    StandIn *self = (StandIn *)transport;
    self->pipe_ops.send_datagram(transport, to, data, size);
    for (NetPeer number = 0; number < PIPES && !pipe_transport_is_ready(&self->pipes) &&
                             self->pipes.now_us >= self->opening_until_us;
         number++) {
        if (self->carried[number] == NULL) {
            dial(self, number);
        }
    }
}

static void poll_pipe(StandIn *self, NetPeer number, const NetTransportHandler *handler)
{
    StandInPipe *pipe = self->carried[number];
    self->kind->update(pipe);
    if (pipe->is_open && self->storage[number].state == PIPE_FREE) {
        pipe_on_opened(&self->pipes, number, self->server);
        self->opening_until_us = 0;
    }
    Buffer inbox = pipe->inbox;
    pipe->inbox = (Buffer){0};
    for (ByteReader reader = {.rest = buffer_bytes(&inbox)}; reader.rest.size > 0;) {
        pipe_on_message(&self->pipes, number, read_span(&reader, read_uint(&reader, 2)), handler);
    }
    buffer_release(&inbox, &(NetAllocator){0});
    pipe = self->carried[number];
    if (pipe != NULL &&
        (pipe->has_ended || (!pipe->is_open && self->pipes.now_us >= self->opening_until_us))) {
        self->opening_until_us = pipe->is_open ? self->opening_until_us : 0;
        close_pipe(self, number);
        pipe_on_closed(&self->pipes, number, handler);
    }
}

static void poll_pipes(NetTransport *transport, int64_t now_us, const NetTransportHandler *handler)
{
    StandIn *self = (StandIn *)transport;
    pipe_transport_update(&self->pipes, now_us, handler);
    for (NetPeer number = 0; number < PIPES; number++) {
        if (self->carried[number] != NULL) {
            poll_pipe(self, number, handler);
        }
    }
}

static void destroy(NetTransport *transport)
{
    StandIn *self = (StandIn *)transport;
    for (NetPeer number = 0; number < PIPES; number++) {
        if (self->carried[number] != NULL) {
            close_pipe(self, number);
        }
    }
    free(self);
}

NetTransport *standin_create(const char *kind, NetAddress server)
{
    StandIn *self = must_allocate(1, sizeof *self);
    self->kind = strcmp(kind, "webrtc") == 0 ? &standin_webrtc : &standin_websocket;
    self->server = server;
    self->ops = self->pipe_ops = pipe_transport_ops(kind);
    self->ops.poll = poll_pipes;
    self->ops.send_datagram = send_datagram;
    self->ops.destroy = destroy;
    self->pipes =
        (PipeTransport){{&self->ops, PIPES}, {self, send_message, close_pipe}, self->storage};
    return &self->pipes.transport;
}
