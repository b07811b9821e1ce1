/* The browser's transport: pipes that the page's Dialer opens. */
#include "base/time_units.h"
#include "proto/common/allocator.h"
#include "proto/common/failure.h"
#include "proto/transport/browser/imports.h"
#include "proto/transport/pipe.h"

#include <carom/net_web.h>

/* Beside those that a client needs, some may be waiting for an answer to their goodbye. */
enum { PIPES = 2 * NET_CLIENT_PEERS };

enum { CERTIFICATE_HASH_SIZE = 96 };

/* A client that still wants a pipe repeats its query well within this. */
#define WANTED_US SECOND_US
/* A pipe whose server does not answer a query is dead, though the browser may not know it yet. */
#define QUERY_TIMEOUT_US (2500 * MS_US)

typedef struct Browser {
    PipeTransport pipes;
    NetTransportOps ops, pipe_ops;
    NetAllocator allocator;
    NetAddress server;
    char certificate_hash[CERTIFICATE_HASH_SIZE]; /* empty for the dialer's own server */
    Pipe storage[PIPES];
    int handles[PIPES];
    /* The latest datagram that found no pipe. It goes as soon as there is one. */
    uint8_t waiting[NET_MAX_PACKET_SIZE];
    size_t waiting_size;
    int64_t wanted_until_us;
} Browser;

NetDialState net_browser_dial(NetFailure *failure)
{
    char text[sizeof failure->text] = "";
    NetDialState state = (NetDialState)net_js_dial(text, sizeof text);
    if (state == NET_DIAL_FAILED) {
        failure_set(failure, NET_ERROR_UNREACHABLE, "%s", text);
    }
    return state;
}

static bool send_message(void *context, NetPeer pipe, NetChannel channel, Bytes message)
{
    net_js_send(((Browser *)context)->handles[pipe], message.data, message.size,
                channel == NET_CHANNEL_RELIABLE);
    return true;
}

static void close_pipe(void *context, NetPeer pipe)
{
    Browser *self = context;
    net_js_close(self->handles[pipe]);
    self->handles[pipe] = NO_HANDLE;
}

static int take_pipe(const Browser *self)
{
    NetAddressText host = net_address_host_text(self->server);
    return net_js_take(self->certificate_hash[0] != '\0' ? host.text : "", self->server.port,
                       self->certificate_hash);
}

static void send_waiting(Browser *self)
{
    NetPeer pipe = 0;
    while (pipe < PIPES && self->handles[pipe] != NO_HANDLE) {
        pipe++;
    }
    if (self->pipes.now_us >= self->wanted_until_us || pipe == PIPES ||
        (self->handles[pipe] = take_pipe(self)) == NO_HANDLE) {
        return;
    }
    pipe_on_opened(&self->pipes, pipe, self->server);
    self->storage[pipe].deadline_us = self->pipes.now_us + QUERY_TIMEOUT_US;
    self->wanted_until_us = 0;
    self->pipe_ops.send_datagram(&self->pipes.transport, self->server, self->waiting,
                                 self->waiting_size);
}

static void send_datagram(NetTransport *transport, NetAddress to, const void *data, size_t size)
{
    Browser *self = (Browser *)transport;
    if (pipe_transport_is_ready(&self->pipes)) {
        self->pipe_ops.send_datagram(transport, to, data, size);
    } else if (size <= sizeof self->waiting && net_address_equal(to, self->server)) {
        memcpy(self->waiting, data, size);
        self->waiting_size = size;
        self->wanted_until_us = self->pipes.now_us + WANTED_US;
        send_waiting(self);
    }
}

static NetPeer connect_to(NetTransport *transport, NetAddress to, uint32_t cookie)
{
    Browser *self = (Browser *)transport;
    NetPeer pipe = self->pipe_ops.connect(transport, to, cookie);
    if (pipe != NET_NO_PEER) {
        self->ops.name = net_js_is_websocket(self->handles[pipe]) ? "websocket" : "webrtc";
    }
    return pipe;
}

static void receive(Browser *self, NetPeer pipe, const NetTransportHandler *handler)
{
    uint8_t buffer[MAX_PIPE_MESSAGE_SIZE + 1];
    for (int size;
         self->handles[pipe] != NO_HANDLE &&
         (size = net_js_receive(self->handles[pipe], buffer, sizeof buffer)) != NO_MESSAGE;) {
        if (size == PIPE_ENDED) {
            close_pipe(self, pipe);
            pipe_on_closed(&self->pipes, pipe, handler);
        } else {
            pipe_on_message(&self->pipes, pipe, (Bytes){buffer, (size_t)size}, handler);
        }
    }
}

static void poll_pipes(NetTransport *transport, int64_t now_us, const NetTransportHandler *handler)
{
    Browser *self = (Browser *)transport;
    pipe_transport_update(&self->pipes, now_us, handler);
    for (NetPeer pipe = 0; pipe < PIPES; pipe++) {
        receive(self, pipe, handler);
    }
    send_waiting(self);
}

static void destroy(NetTransport *transport)
{
    Browser *self = (Browser *)transport;
    for (NetPeer pipe = 0; pipe < PIPES; pipe++) {
        if (self->handles[pipe] != NO_HANDLE) {
            close_pipe(self, pipe);
        }
    }
    allocator_release(&self->allocator, self);
}

NetTransport *net_browser_create(NetAddress server, const NetAllocator *allocator,
                                 NetFailure *failure)
{
    const NetAllocator chosen = allocator != NULL ? *allocator : (NetAllocator){0};
    if (!allocator_check(&chosen, failure)) {
        return NULL;
    }
    Browser *self = allocator_take(&chosen, 1, sizeof *self);
    if (self == NULL) {
        failure_no_memory(failure);
        return NULL;
    }
    self->allocator = chosen;
    self->server = server;
    self->ops = self->pipe_ops = pipe_transport_ops("webrtc");
    self->ops.poll = poll_pipes;
    self->ops.send_datagram = send_datagram;
    self->ops.connect = connect_to;
    self->ops.destroy = destroy;
    self->pipes =
        (PipeTransport){{&self->ops, PIPES}, {self, send_message, close_pipe}, self->storage};
    return &self->pipes.transport;
}

NetTransport *net_browser_create_direct(NetAddress server, const char *certificate_hash,
                                        const NetAllocator *allocator, NetFailure *failure)
{
    size_t length = strlen(certificate_hash);
    if (length != CERTIFICATE_HASH_SIZE - 1 ||
        strspn(certificate_hash, "0123456789ABCDEFabcdef:") != length) {
        failure_set(failure, NET_ERROR_BAD_ARGUMENT, "that is not the hash of a certificate");
        return NULL;
    }
    NetTransport *transport = net_browser_create(server, allocator, failure);
    if (transport != NULL) {
        memcpy(((Browser *)transport)->certificate_hash, certificate_hash, length);
    }
    return transport;
}
