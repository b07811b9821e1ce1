#include "proto/transport/pipe.h"

#include "base/scalar.h"
#include "base/time_units.h"

/* These numbers are on the wire. */
typedef enum FrameKind {
    FRAME_UNRELIABLE,
    FRAME_DATAGRAM,
    FRAME_PING,
    FRAME_PONG,
    FRAME_RELIABLE, /* this kind and those below it go on the reliable channel */
    FRAME_CONNECT,
    FRAME_ACCEPT,
    FRAME_CLOSE,
} FrameKind;

/* A page opens its pipe while it is still loading, so an idle one gets some time. */
#define IDLE_TIMEOUT_US (10 * SECOND_US)
#define ANSWER_TIMEOUT_US (5 * SECOND_US)
#define PING_INTERVAL_US SECOND_US
#define SWEEP_INTERVAL_US (100 * MS_US)

enum { LONGEST_RTT_MS = 10000 };

NetChannel pipe_message_channel(Bytes message)
{
    return message.size > 0 && message.data[0] >= FRAME_RELIABLE ? NET_CHANNEL_RELIABLE
                                                                 : NET_CHANNEL_UNRELIABLE;
}

static bool send_frame(PipeTransport *self, NetPeer pipe, FrameKind kind, Bytes body)
{
    uint8_t buffer[MAX_PIPE_MESSAGE_SIZE];
    ByteWriter frame = BYTE_WRITER(buffer);
    write_uint(&frame, kind, 1);
    write_bytes(&frame, body.data, body.size);
    Bytes message = written_bytes(&frame);
    self->transport.sent_bytes += message.size;
    return !frame.failed &&
           self->carrier.send(self->carrier.context, pipe, pipe_message_channel(message), message);
}

static void send_number(PipeTransport *self, NetPeer pipe, FrameKind kind, uint32_t number)
{
    uint8_t buffer[sizeof number];
    ByteWriter body = BYTE_WRITER(buffer);
    write_uint(&body, number, sizeof number);
    send_frame(self, pipe, kind, written_bytes(&body));
}

static uint32_t clock_ms(const PipeTransport *self)
{
    return (uint32_t)(self->now_us / MS_US);
}

void pipe_on_opened(PipeTransport *self, NetPeer pipe, NetAddress address)
{
    self->pipes[pipe] = (Pipe){PIPE_IDLE, address, self->now_us + IDLE_TIMEOUT_US};
    self->datagram_pipe = pipe;
}

void pipe_on_closed(PipeTransport *self, NetPeer pipe, const NetTransportHandler *handler)
{
    PipeState state = self->pipes[pipe].state;
    self->pipes[pipe].state = PIPE_FREE;
    if ((state == PIPE_CONNECTING || state == PIPE_CONNECTED) && handler->disconnected != NULL) {
        handler->disconnected(handler->context, pipe);
    }
}

static void end_pipe(PipeTransport *self, NetPeer pipe, const NetTransportHandler *handler)
{
    self->carrier.close(self->carrier.context, pipe);
    pipe_on_closed(self, pipe, handler);
}

static void establish(PipeTransport *self, NetPeer pipe, const NetTransportHandler *handler)
{
    self->pipes[pipe].state = PIPE_CONNECTED;
    if (handler->connected != NULL) {
        handler->connected(handler->context, pipe, self->pipes[pipe].address);
    }
}

static void receive_connect(PipeTransport *self, NetPeer pipe, uint32_t cookie,
                            const NetTransportHandler *handler)
{
    if (handler->admit != NULL &&
        handler->admit(handler->context, self->pipes[pipe].address, cookie)) {
        send_frame(self, pipe, FRAME_ACCEPT, (Bytes){0});
        establish(self, pipe, handler);
    } else {
        end_pipe(self, pipe, handler);
    }
}

static void measure_rtt(const PipeTransport *self, Pipe *pipe, uint32_t pinged_ms)
{
    uint32_t sample_ms = (uint32_t)clamp_int(clock_ms(self) - pinged_ms, 1, LONGEST_RTT_MS);
    pipe->rtt_ms = pipe->rtt_ms == 0 ? sample_ms : (3 * pipe->rtt_ms + sample_ms + 2) / 4;
}

/* Returns false for a frame that no correct peer sends. */
static bool receive_control(PipeTransport *self, NetPeer pipe, FrameKind kind, ByteReader body,
                            const NetTransportHandler *handler)
{
    PipeState state = self->pipes[pipe].state;
    uint32_t number = body.rest.size > 0 ? (uint32_t)read_uint(&body, sizeof number) : 0;
    if (!read_to_end(&body)) {
        return false;
    }
    if (kind == FRAME_PING) {
        send_number(self, pipe, FRAME_PONG, number);
    } else if (kind == FRAME_PONG) {
        measure_rtt(self, &self->pipes[pipe], number);
    } else if (kind == FRAME_CONNECT && state == PIPE_IDLE) {
        receive_connect(self, pipe, number, handler);
    } else if (kind == FRAME_ACCEPT && state == PIPE_CONNECTING) {
        establish(self, pipe, handler);
    } else if (kind == FRAME_CLOSE) {
        end_pipe(self, pipe, handler);
    } else {
        return kind == FRAME_ACCEPT && state == PIPE_CLOSING;
    }
    return true;
}

/* A pipe carries the query and the hello of one join. A later query needs a new pipe. */
static bool carries_datagrams(const Pipe *pipe)
{
    return pipe->state != PIPE_FREE && pipe->state != PIPE_CLOSING && !pipe->has_carried_packet;
}

void pipe_on_message(PipeTransport *self, NetPeer pipe, Bytes message,
                     const NetTransportHandler *handler)
{
    Pipe *from = &self->pipes[pipe];
    if (from->state == PIPE_FREE) {
        return;
    }
    self->transport.received_bytes += message.size;
    ByteReader reader = {.rest = message};
    FrameKind kind = (FrameKind)read_uint(&reader, 1);
    Bytes body = reader.rest;
    bool is_whole = !reader.failed && body.size <= NET_MAX_PACKET_SIZE;
    if (is_whole && (kind == FRAME_RELIABLE || kind == FRAME_UNRELIABLE)) {
        if (from->state == PIPE_CONNECTED && handler->packet != NULL) {
            from->has_carried_packet = true;
            handler->packet(handler->context, pipe, pipe_message_channel(message), body.data,
                            body.size);
        }
    } else if (is_whole && kind == FRAME_DATAGRAM) {
        if (carries_datagrams(from) && handler->datagram != NULL) {
            self->datagram_pipe = pipe;
            handler->datagram(handler->context, from->address, body.data, body.size);
        }
    } else if (!is_whole || !receive_control(self, pipe, kind, reader, handler)) {
        self->bad_frames++;
        end_pipe(self, pipe, handler);
    }
}

void pipe_transport_update(PipeTransport *self, int64_t now_us, const NetTransportHandler *handler)
{
    self->now_us = now_us;
    if (now_us < self->next_sweep_us) {
        return;
    }
    self->next_sweep_us = now_us + SWEEP_INTERVAL_US;
    for (NetPeer number = 0; number < self->transport.max_peers; number++) {
        Pipe *pipe = &self->pipes[number];
        if (pipe->state == PIPE_CONNECTED && now_us >= pipe->next_ping_us) {
            pipe->next_ping_us = now_us + PING_INTERVAL_US;
            send_number(self, number, FRAME_PING, clock_ms(self));
        } else if (pipe->state != PIPE_CONNECTED && pipe->state != PIPE_FREE &&
                   now_us >= pipe->deadline_us) {
            self->abandoned += pipe->state == PIPE_IDLE;
            end_pipe(self, number, handler);
        }
    }
}

bool pipe_transport_is_ready(const PipeTransport *self)
{
    return carries_datagrams(&self->pipes[self->datagram_pipe]);
}

/* A server sends a datagram only in reply to one, and a client has only its server to send to. */
static void send_datagram(NetTransport *transport, NetAddress to, const void *data, size_t size)
{
    PipeTransport *self = (PipeTransport *)transport;
    if (pipe_transport_is_ready(self) &&
        net_address_equal(self->pipes[self->datagram_pipe].address, to)) {
        send_frame(self, self->datagram_pipe, FRAME_DATAGRAM, (Bytes){data, size});
    }
}

static NetPeer connect_to(NetTransport *transport, NetAddress to, uint32_t cookie)
{
    PipeTransport *self = (PipeTransport *)transport;
    Pipe *pipe = &self->pipes[self->datagram_pipe];
    if (pipe->state != PIPE_IDLE || !net_address_equal(pipe->address, to)) {
        return NET_NO_PEER;
    }
    pipe->state = PIPE_CONNECTING;
    pipe->deadline_us = self->now_us + ANSWER_TIMEOUT_US;
    send_number(self, self->datagram_pipe, FRAME_CONNECT, cookie);
    return self->datagram_pipe;
}

/* A packet to a peer that is closing is dropped, which is no failure. */
static bool send_packet(NetTransport *transport, NetPeer peer, NetChannel channel, const void *data,
                        size_t size)
{
    PipeTransport *self = (PipeTransport *)transport;
    self->pipes[peer].has_carried_packet = true;
    return self->pipes[peer].state != PIPE_CONNECTED ||
           send_frame(self, peer,
                      channel == NET_CHANNEL_RELIABLE ? FRAME_RELIABLE : FRAME_UNRELIABLE,
                      (Bytes){data, size});
}

/* The other side ends the pipe when it reads the goodbye, and so after all that came before it. */
static void close_peer(NetTransport *transport, NetPeer peer)
{
    PipeTransport *self = (PipeTransport *)transport;
    Pipe *pipe = &self->pipes[peer];
    if (pipe->state == PIPE_CONNECTING || pipe->state == PIPE_CONNECTED) {
        pipe->state = PIPE_CLOSING;
        pipe->deadline_us = self->now_us + ANSWER_TIMEOUT_US;
        send_frame(self, peer, FRAME_CLOSE, (Bytes){0});
    }
}

static uint32_t rtt_ms(const NetTransport *transport, NetPeer peer)
{
    return ((const PipeTransport *)transport)->pipes[peer].rtt_ms;
}

static bool is_closing(const NetTransport *transport)
{
    for (NetPeer peer = 0; peer < transport->max_peers; peer++) {
        if (((const PipeTransport *)transport)->pipes[peer].state == PIPE_CLOSING) {
            return true;
        }
    }
    return false;
}

NetTransportOps pipe_transport_ops(const char *name)
{
    return (NetTransportOps){
        .name = name,
        .send_datagram = send_datagram,
        .connect = connect_to,
        .send = send_packet,
        .close = close_peer,
        .rtt_ms = rtt_ms,
        .is_closing = is_closing,
    };
}
