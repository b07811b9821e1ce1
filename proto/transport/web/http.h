/* The gateway's TCP connections, on libevent's HTTP server. That has no limit on their number or
 * their age, and does not tell of them; this module adds those. */
#pragma once

#include "proto/transport/web/listener.h"

#include <event2/http.h>

typedef struct HttpServer HttpServer;
typedef struct HttpConnection HttpConnection;

/* The pointers are borrowed. */
typedef struct HttpDef {
    struct event_base *base;
    uint32_t max_connections;
    uint32_t max_connections_per_host; /* for a host that is no trusted proxy */
    const NetRange *trusted_proxies;
    WebCounters *counters;
    void *context;
    /* Replies to a GET or a HEAD, or calls http_connection_upgrade. */
    void (*request)(void *context, struct evhttp_request *request, HttpConnection *connection);
} HttpDef;

/* NULL without memory. */
HttpServer *http_server_create(const HttpDef *def);

/* NULL is allowed. It closes every connection. */
void http_server_destroy(HttpServer *server);

/* Once for each family. */
bool http_server_listen(HttpServer *server, NetAddress address, NetFailure *failure);

/* The addresses of the connection's two ends. */
NetAddress http_connection_peer(const HttpConnection *connection);
NetAddress http_connection_local(const HttpConnection *connection);

/* The caller has taken over the connection's stream, so it now has no deadline. */
void http_connection_upgrade(HttpConnection *connection);
void http_connection_close(HttpConnection *connection);
