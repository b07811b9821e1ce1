/* A stand-in for a browser: a client's transport that speaks WebRTC or WebSocket to a server on
 * this machine. It checks no certificate. One thread uses all the stand-ins of a process. */
#pragma once

#include "proto/common/allocator.h"
#include "proto/transport/pipe.h"

/* `kind` is "webrtc" or "websocket". */
NetTransport *standin_create(const char *kind, NetAddress server);

/* ---- Between standin.c and its two kinds of pipe ---- */

typedef struct StandInPipe {
    int socket;
    bool is_open, has_ended;
    Buffer inbox; /* messages, each after two bytes of length */
} StandInPipe;

typedef struct StandInKind {
    /* Each pipe starts with a StandInPipe, whose socket is connected and does not block. */
    size_t size;
    int socket_type;
    void (*open)(StandInPipe *pipe);
    void (*update)(StandInPipe *pipe);
    void (*send)(StandInPipe *pipe, NetChannel channel, Bytes message);
    void (*close)(StandInPipe *pipe);
} StandInKind;

extern const StandInKind standin_webrtc, standin_websocket;

static inline void standin_deliver(StandInPipe *pipe, Bytes message)
{
    uint16_t size = (uint16_t)message.size;
    buffer_append(&pipe->inbox, &(NetAllocator){0}, (Bytes){(uint8_t *)&size, sizeof size});
    buffer_append(&pipe->inbox, &(NetAllocator){0}, message);
}
