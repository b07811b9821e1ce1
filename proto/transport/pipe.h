/* A NetTransport on top of pipes. A pipe is a WebRTC connection or a WebSocket: it carries whole
 * messages between one client and the server, and holds at most one of the library's connections.
 *
 * The server and the browser run this same code, each on a carrier of its own that moves the
 * messages. docs/protocol.md gives the frames. */
#pragma once

#include "base/bytes.h"

#include <carom/net.h>

enum { MAX_PIPE_MESSAGE_SIZE = 1 + NET_MAX_PACKET_SIZE };

/* What moves the messages. A pipe's number is also its connection's NetPeer. */
typedef struct PipeCarrier {
    void *context;
    /* False if a reliable message could not be queued. */
    bool (*send)(void *context, NetPeer pipe, NetChannel channel, Bytes message);
    /* Ends the pipe at once, and frees its number. */
    void (*close)(void *context, NetPeer pipe);
} PipeCarrier;

typedef enum PipeState {
    PIPE_FREE,
    PIPE_IDLE,       /* open, with no connection yet */
    PIPE_CONNECTING, /* a client awaits the server's answer */
    PIPE_CONNECTED,
    PIPE_CLOSING, /* this side has said goodbye, and waits for the other to end the pipe */
} PipeState;

typedef struct Pipe {
    PipeState state;
    NetAddress address;  /* of the other end */
    int64_t deadline_us; /* in every state but PIPE_CONNECTED */
    int64_t next_ping_us;
    uint32_t rtt_ms; /* smoothed; 0 until it has been measured */
    bool has_carried_packet;
} Pipe;

/* The first member of a transport that is made of pipes. Its owner sets the first three members. */
typedef struct PipeTransport {
    NetTransport transport;
    PipeCarrier carrier;
    Pipe *pipes; /* `transport.max_peers` of them, zeroed */
    int64_t now_us;
    int64_t next_sweep_us;
    NetPeer datagram_pipe; /* the one that last delivered a datagram, or that opened last */
    uint64_t bad_frames;
    uint64_t abandoned; /* pipes that were closed because no connection came */
} PipeTransport;

/* Every function but `poll` and `destroy`, which the owner adds. */
NetTransportOps pipe_transport_ops(const char *name);

/* The owner's `poll` calls this first, and then reports what its carrier has for it. */
void pipe_transport_update(PipeTransport *self, int64_t now_us, const NetTransportHandler *handler);
void pipe_on_opened(PipeTransport *self, NetPeer pipe, NetAddress address);
void pipe_on_message(PipeTransport *self, NetPeer pipe, Bytes message,
                     const NetTransportHandler *handler);
void pipe_on_closed(PipeTransport *self, NetPeer pipe, const NetTransportHandler *handler);

/* Whether a datagram has a pipe to go by. A client's owner opens one if it has not. */
bool pipe_transport_is_ready(const PipeTransport *self);

/* The channel that a message belongs on, for a carrier that has only one. */
NetChannel pipe_message_channel(Bytes message);
