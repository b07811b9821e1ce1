/* The server's side of WebSockets, by wslay, on connections whose HTTP request has been read. */
#pragma once

#include "proto/transport/web/listener.h"

#include <event2/bufferevent.h>

typedef struct WebSockets WebSockets;

/* The counters are borrowed. NULL without memory. */
WebSockets *websockets_create(PipeLimits limits, PipeListener listener, WebCounters *counters);

/* NULL is allowed. It ends every WebSocket. */
void websockets_destroy(WebSockets *server);

typedef struct WebSocketUpgrade {
    struct bufferevent *stream; /* borrowed until `release` */
    NetAddress address;
    const char *key; /* the request's Sec-WebSocket-Key */
    void *context;
    void (*release)(void *context); /* the WebSocket has ended, so close its connection */
} WebSocketUpgrade;

/* Answers the request, and takes over the stream's callbacks. False, with the stream untouched, if
 * a limit forbids it or there is no memory. */
bool websockets_accept(WebSockets *server, const WebSocketUpgrade *upgrade);

/* Both do nothing to a pipe that is not open. An unreliable message is dropped while others are
 * waiting, since it would arrive stale, and a peer that does not read is closed. */
void websockets_send(WebSockets *server, NetPeer pipe, NetChannel channel, Bytes message);
void websockets_close(WebSockets *server, NetPeer pipe);
