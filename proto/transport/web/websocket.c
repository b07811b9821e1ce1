#include "proto/transport/web/websocket.h"

#include "proto/transport/pipe.h"

#include <event2/buffer.h>
#include <event2/event.h>
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <openssl/evp.h>
#include <openssl/sha.h>
#include <stdio.h>
#include <stdlib.h>
#include <wslay/wslay.h>

enum {
    /* Unreliable messages are dropped while this much waits, here and again in the kernel. */
    BACKLOG_BYTES = 4096,
    /* Browsers send no pings of their own, and proxies few. */
    MAX_CONTROL_FRAMES = 1000,
};

typedef struct WebSocket {
    WebSockets *server;
    wslay_event_context_ptr frames; /* NULL while it is unused */
    WebSocketUpgrade upgrade;
    uint32_t control_frames;
    size_t reliable_bytes; /* how much of the output, at most, is reliable messages */
    bool must_close;
} WebSocket;

struct WebSockets {
    PipeLimits limits;
    PipeListener listener;
    WebCounters *counters;
    WebSocket sockets[];
};

static NetPeer number_of(const WebSocket *socket)
{
    return (NetPeer)(socket - socket->server->sockets);
}

static struct evbuffer *output_of(const WebSocket *socket)
{
    return bufferevent_get_output(socket->upgrade.stream);
}

static void end(WebSocket *socket)
{
    const PipeListener *listener = &socket->server->listener;
    wslay_event_context_free(socket->frames);
    socket->frames = NULL;
    socket->upgrade.release(socket->upgrade.context);
    listener->closed(listener->context, number_of(socket));
}

static void fail(WebSocket *socket, NetWebDrop cause)
{
    socket->server->counters->drops[cause]++;
    end(socket);
}

static ssize_t read_stream(wslay_event_context_ptr frames, uint8_t *out, size_t capacity, int flags,
                           void *context)
{
    (void)flags;
    const WebSocket *socket = context;
    size_t size = socket->must_close ? 0 : bufferevent_read(socket->upgrade.stream, out, capacity);
    if (size == 0) {
        wslay_event_set_error(frames, WSLAY_ERR_WOULDBLOCK);
        return -1;
    }
    return (ssize_t)size;
}

static ssize_t write_stream(wslay_event_context_ptr frames, const uint8_t *data, size_t size,
                            int flags, void *context)
{
    (void)flags;
    if (evbuffer_add(output_of(context), data, size) != 0) {
        wslay_event_set_error(frames, WSLAY_ERR_CALLBACK_FAILURE);
        return -1;
    }
    return (ssize_t)size;
}

static void on_message(wslay_event_context_ptr frames,
                       const struct wslay_event_on_msg_recv_arg *message, void *context)
{
    (void)frames;
    WebSocket *socket = context;
    const PipeListener *listener = &socket->server->listener;
    if (socket->must_close) {
        return;
    }
    if (message->opcode == WSLAY_BINARY_FRAME) {
        socket->must_close = !listener->message(listener->context, number_of(socket),
                                                (Bytes){message->msg, message->msg_length});
    } else if (message->opcode == WSLAY_CONNECTION_CLOSE) {
        socket->must_close = true;
    } else if (message->opcode == WSLAY_TEXT_FRAME ||
               ++socket->control_frames > MAX_CONTROL_FRAMES) {
        socket->server->counters->drops[NET_WEB_BAD_WEBSOCKET]++;
        socket->must_close = true;
    }
}

static void on_readable(struct bufferevent *stream, void *context)
{
    (void)stream;
    WebSocket *socket = context;
    bool is_well = wslay_event_recv(socket->frames) == 0 && wslay_event_send(socket->frames) == 0;
    if (socket->must_close) {
        end(socket);
    } else if (!is_well || !wslay_event_get_read_enabled(socket->frames)) {
        fail(socket, NET_WEB_BAD_WEBSOCKET);
    }
}

static void on_ended(struct bufferevent *stream, short what, void *context)
{
    (void)stream;
    (void)what;
    end(context);
}

void websockets_send(WebSockets *server, NetPeer pipe, NetChannel channel, Bytes message)
{
    WebSocket *socket = &server->sockets[pipe];
    if (socket->frames == NULL) {
        return;
    }
    size_t waiting = evbuffer_get_length(output_of(socket));
    socket->reliable_bytes = waiting < socket->reliable_bytes ? waiting : socket->reliable_bytes;
    if (channel == NET_CHANNEL_RELIABLE) {
        socket->reliable_bytes += message.size;
    } else if (waiting - socket->reliable_bytes >= BACKLOG_BYTES) {
        return;
    }
    const struct wslay_event_msg frame = {WSLAY_BINARY_FRAME, message.data, message.size};
    if (waiting >= MAX_UNSENT_BYTES || wslay_event_queue_msg(socket->frames, &frame) != 0 ||
        wslay_event_send(socket->frames) != 0) {
        fail(socket, NET_WEB_SLOW_READER);
    }
}

void websockets_close(WebSockets *server, NetPeer pipe)
{
    if (server->sockets[pipe].frames != NULL) {
        end(&server->sockets[pipe]);
    }
}

/* An unused WebSocket for this address, or NULL if a limit forbids it. */
static WebSocket *admit(WebSockets *server, NetAddress address)
{
    WebSocket *unused = NULL;
    uint32_t from_host = 0;
    for (WebSocket *each = server->sockets + server->limits.max_pipes; each-- > server->sockets;) {
        unused = each->frames == NULL ? each : unused;
        from_host += each->frames != NULL && is_same_host(each->upgrade.address, address);
    }
    if (unused == NULL || from_host >= server->limits.max_pipes_per_host) {
        server->counters->drops[NET_WEB_OVER_LIMIT]++;
        return NULL;
    }
    return unused;
}

static void write_response(struct evbuffer *out, const char *key)
{
    char proof[64];
    uint8_t digest[SHA_DIGEST_LENGTH];
    uint8_t accept[32];
    snprintf(proof, sizeof proof, "%.24s258EAFA5-E914-47DA-95CA-C5AB0DC85B11", key); /* RFC 6455 */
    SHA1((const uint8_t *)proof, strlen(proof), digest);
    EVP_EncodeBlock(accept, digest, sizeof digest);
    evbuffer_add_printf(out,
                        "HTTP/1.1 101 Switching Protocols\r\nUpgrade: websocket\r\n"
                        "Connection: Upgrade\r\nSec-WebSocket-Accept: %s\r\n\r\n",
                        (const char *)accept);
}

bool websockets_accept(WebSockets *server, const WebSocketUpgrade *upgrade)
{
    static const struct wslay_event_callbacks callbacks = {.recv_callback = read_stream,
                                                           .send_callback = write_stream,
                                                           .on_msg_recv_callback = on_message};
    WebSocket *socket = admit(server, upgrade->address);
    wslay_event_context_ptr frames = NULL;
    if (socket == NULL || wslay_event_context_server_init(&frames, &callbacks, socket) != 0) {
        return false;
    }
    *socket = (WebSocket){server, frames, *upgrade};
    wslay_event_config_set_max_recv_msg_length(frames, MAX_PIPE_MESSAGE_SIZE);
    struct bufferevent *stream = upgrade->stream;
    setsockopt(bufferevent_getfd(stream), IPPROTO_TCP, TCP_NOTSENT_LOWAT, &(int){BACKLOG_BYTES},
               sizeof(int));
    write_response(output_of(socket), upgrade->key);
    bufferevent_setcb(stream, on_readable, NULL, on_ended, socket);
    bufferevent_set_timeouts(stream, NULL, NULL);
    bufferevent_enable(stream, EV_READ | EV_WRITE);
    server->listener.opened(server->listener.context, number_of(socket), upgrade->address);
    return true;
}

WebSockets *websockets_create(PipeLimits limits, PipeListener listener, WebCounters *counters)
{
    WebSockets *server = calloc(1, sizeof *server + limits.max_pipes * sizeof(WebSocket));
    if (server != NULL) {
        *server = (WebSockets){limits, listener, counters};
    }
    return server;
}

void websockets_destroy(WebSockets *server)
{
    for (NetPeer pipe = 0; server != NULL && pipe < server->limits.max_pipes; pipe++) {
        websockets_close(server, pipe);
    }
    free(server);
}
