#include "tests/gateway/standin.h"

#include <errno.h>
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <wslay/wslay.h>

typedef struct SocketPipe {
    StandInPipe pipe;
    wslay_event_context_ptr frames;
    uint32_t last_bytes; /* of the server's HTTP response, which ends with an empty line */
} SocketPipe;

static ssize_t read_socket(wslay_event_context_ptr frames, uint8_t *out, size_t capacity, int flags,
                           void *context)
{
    (void)flags;
    ssize_t size = recv(((StandInPipe *)context)->socket, out, capacity, 0);
    if (size <= 0) {
        wslay_event_set_error(frames, size < 0 && errno == EAGAIN ? WSLAY_ERR_WOULDBLOCK
                                                                  : WSLAY_ERR_CALLBACK_FAILURE);
    }
    return size > 0 ? size : -1;
}

/* MSG_MORE keeps a frame in one segment, as a browser sends it. */
static ssize_t write_socket(wslay_event_context_ptr frames, const uint8_t *data, size_t size,
                            int flags, void *context)
{
    wslay_event_set_error(frames, WSLAY_ERR_WOULDBLOCK);
    return send(((StandInPipe *)context)->socket, data, size,
                MSG_NOSIGNAL | (flags & WSLAY_MSG_MORE ? MSG_MORE : 0));
}

static int make_mask(wslay_event_context_ptr frames, uint8_t *mask, size_t size, void *context)
{
    (void)frames;
    (void)context;
    memset(mask, 0x5A, size);
    return 0;
}

static void on_message(wslay_event_context_ptr frames,
                       const struct wslay_event_on_msg_recv_arg *message, void *context)
{
    (void)frames;
    standin_deliver(context, (Bytes){message->msg, message->msg_length});
}

static void open_pipe(StandInPipe *pipe)
{
    static const char request[] = "GET /ws HTTP/1.1\r\nHost: test\r\nConnection: Upgrade\r\n"
                                  "Upgrade: websocket\r\nSec-WebSocket-Version: 13\r\n"
                                  "Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n\r\n";
    static const struct wslay_event_callbacks callbacks = {read_socket, write_socket, make_mask,
                                                           .on_msg_recv_callback = on_message};
    wslay_event_context_client_init(&((SocketPipe *)pipe)->frames, &callbacks, pipe);
    setsockopt(pipe->socket, IPPROTO_TCP, TCP_NODELAY, &(int){1}, sizeof(int));
    send(pipe->socket, request, strlen(request), MSG_NOSIGNAL);
}

static void update(StandInPipe *pipe)
{
    SocketPipe *self = (SocketPipe *)pipe;
    for (uint8_t byte; !pipe->is_open && recv(pipe->socket, &byte, 1, 0) == 1;) {
        self->last_bytes = self->last_bytes << 8 | byte;
        pipe->is_open = self->last_bytes == 0x0D0A0D0A;
    }
    pipe->has_ended |= pipe->is_open && wslay_event_recv(self->frames) != 0;
}

static void send_message(StandInPipe *pipe, NetChannel channel, Bytes message)
{
    (void)channel;
    wslay_event_context_ptr frames = ((SocketPipe *)pipe)->frames;
    wslay_event_queue_msg(
        frames, &(struct wslay_event_msg){WSLAY_BINARY_FRAME, message.data, message.size});
    wslay_event_send(frames);
}

static void close_pipe(StandInPipe *pipe)
{
    wslay_event_context_free(((SocketPipe *)pipe)->frames);
}

const StandInKind standin_websocket = {sizeof(SocketPipe), SOCK_STREAM, open_pipe, update,
                                       send_message,       close_pipe};
