#include "proto/transport/web/http.h"

#include "base/time_units.h"
#include "proto/common/failure.h"
#include "proto/transport/web/headers.h"
#include "proto/transport/web/sockets.h"

#include <event2/buffer.h>
#include <event2/bufferevent.h>
#include <event2/event.h>
#include <event2/listener.h>
#include <netinet/tcp.h>
#include <stdlib.h>
#include <unistd.h>

enum { MAX_HEADER_BYTES = 16 * 1024, MAX_REQUESTS = 100, FAMILIES = 2 };

/* A client has this long for a whole request, however it spaces the bytes. */
#define REQUEST_TIMEOUT_US (5 * SECOND_US)
/* And this long to read a reply, which is a megabyte at 70 kbit/s, but may not stop for long. */
#define REPLY_TIMEOUT_US (120 * SECOND_US)
#define STALL_TIMEOUT_US (10 * SECOND_US)

typedef enum HttpPhase {
    HTTP_UNUSED,
    HTTP_ACCEPTED, /* libevent has yet to give the stream its socket */
    HTTP_READING,
    HTTP_REPLYING,
    HTTP_UPGRADED,
} HttpPhase;

struct HttpConnection {
    HttpServer *server;
    HttpPhase phase;
    struct bufferevent *stream;
    struct evhttp_connection *http;
    NetAddress peer;
    int64_t since_us; /* in this phase */
    uint32_t requests;
};

struct HttpServer {
    HttpDef def;
    struct evhttp *http;
    struct evconnlistener *listeners[FAMILIES];
    uint32_t listener_count;
    struct event *adopting, *sweeping;
    HttpConnection connections[];
};

static HttpConnection *end_of(HttpServer *server)
{
    return server->connections + server->def.max_connections;
}

static void enter_phase(HttpConnection *connection, HttpPhase phase)
{
    connection->phase = phase;
    connection->since_us = net_clock_us();
}

/* At the limit, newcomers wait in the kernel's queue and take no descriptor. */
static void count_connections(HttpServer *server, int change)
{
    server->def.counters->tcp_connections += (uint32_t)change;
    bool is_full = server->def.counters->tcp_connections >= server->def.max_connections;
    server->def.counters->drops[NET_WEB_OVER_LIMIT] += is_full;
    for (uint32_t i = 0; i < server->listener_count; i++) {
        (is_full ? evconnlistener_disable : evconnlistener_enable)(server->listeners[i]);
    }
}

/* Counts why a connection is ending, unless that is in order. */
static void count_end(const HttpConnection *connection)
{
    _Atomic uint64_t *drops = connection->server->def.counters->drops;
    int64_t age_us = net_clock_us() - connection->since_us;
    if (connection->phase == HTTP_REPLYING) {
        drops[NET_WEB_SLOW_READER] += age_us >= STALL_TIMEOUT_US / 2;
    } else if (connection->phase == HTTP_READING && connection->requests == 0) {
        drops[age_us >= REQUEST_TIMEOUT_US ? NET_WEB_ABANDONED : NET_WEB_BAD_HTTP]++;
    }
}

static void on_closed(struct evhttp_connection *http, void *context)
{
    (void)http;
    HttpConnection *connection = context;
    count_end(connection);
    connection->phase = HTTP_UNUSED;
    count_connections(connection->server, -1);
}

void http_connection_close(HttpConnection *connection)
{
    evhttp_connection_free(connection->http);
}

static NetAddress address_of(const HttpConnection *connection, bool is_local)
{
    SocketAddress address = {0};
    socklen_t size = sizeof address;
    int socket = bufferevent_getfd(connection->stream);
    is_local ? getsockname(socket, &address.any, &size) : getpeername(socket, &address.any, &size);
    return from_socket_address(&address);
}

NetAddress http_connection_peer(const HttpConnection *connection)
{
    return connection->peer;
}

NetAddress http_connection_local(const HttpConnection *connection)
{
    return address_of(connection, true);
}

void http_connection_upgrade(HttpConnection *connection)
{
    enter_phase(connection, HTTP_UPGRADED);
}

static bool has_too_many(HttpServer *server, NetAddress host)
{
    uint32_t count = 0;
    for (const HttpConnection *each = server->connections; each < end_of(server); each++) {
        count += each->phase > HTTP_ACCEPTED && is_same_host(each->peer, host);
    }
    return count >= server->def.max_connections_per_host &&
           !is_trusted_proxy(server->def.trusted_proxies, host);
}

/* libevent shows a new connection only as the argument of its stream's callbacks. If it has
 * already given up on the connection, it has cleared those. */
static void adopt(HttpConnection *connection)
{
    HttpServer *server = connection->server;
    void *http = NULL;
    bufferevent_getcb(connection->stream, NULL, NULL, NULL, &http);
    bufferevent_decref(connection->stream);
    connection->http = http;
    if (http == NULL) {
        on_closed(NULL, connection);
        return;
    }
    evhttp_connection_set_closecb(http, on_closed, connection);
    connection->peer = address_of(connection, false);
    if (has_too_many(server, connection->peer)) {
        server->def.counters->drops[NET_WEB_OVER_LIMIT]++;
        http_connection_close(connection);
        return;
    }
    setsockopt(bufferevent_getfd(connection->stream), IPPROTO_TCP, TCP_NODELAY, &(int){1},
               sizeof(int));
    enter_phase(connection, HTTP_READING);
}

static void adopt_accepted(evutil_socket_t socket, short what, void *context)
{
    (void)socket;
    (void)what;
    HttpServer *server = context;
    for (HttpConnection *each = server->connections; each < end_of(server); each++) {
        if (each->phase == HTTP_ACCEPTED) {
            adopt(each);
        }
    }
}

/* libevent asks for a stream for each connection that it accepts. The adoption runs before it next
 * polls the sockets, and so before any request. */
static struct bufferevent *on_accepted(struct event_base *base, void *context)
{
    HttpServer *server = context;
    struct bufferevent *stream = bufferevent_socket_new(base, -1, BEV_OPT_CLOSE_ON_FREE);
    HttpConnection *unused = server->connections;
    while (unused < end_of(server) && unused->phase != HTTP_UNUSED) {
        unused++;
    }
    if (stream != NULL && unused < end_of(server)) {
        /* Bounds the input that is buffered for a client that keeps sending and reads no reply. */
        bufferevent_setwatermark(stream, EV_READ, 0, 2 * (size_t)MAX_HEADER_BYTES);
        bufferevent_incref(stream);
        *unused = (HttpConnection){server, HTTP_ACCEPTED, stream};
        count_connections(server, 1);
        event_active(server->adopting, 0, 0);
    }
    return stream;
}

static void on_replied(struct evhttp_request *request, void *context)
{
    (void)request;
    enter_phase(context, HTTP_READING);
}

static void on_request(struct evhttp_request *request, void *context)
{
    HttpServer *server = context;
    const struct evhttp_connection *http = evhttp_request_get_connection(request);
    HttpConnection *connection = server->connections;
    while (connection < end_of(server) &&
           (connection->phase != HTTP_READING || connection->http != http)) {
        connection++;
    }
    if (connection == end_of(server)) {
        evhttp_send_error(request, HTTP_SERVUNAVAIL, NULL);
        return;
    }
    if (++connection->requests >= MAX_REQUESTS) {
        evhttp_add_header(evhttp_request_get_output_headers(request), "Connection", "close");
    }
    enter_phase(connection, HTTP_REPLYING);
    evhttp_request_set_on_complete_cb(request, on_replied, connection);
    server->def.request(server->def.context, request, connection);
}

static void close_overdue(evutil_socket_t socket, short what, void *context)
{
    (void)socket;
    (void)what;
    HttpServer *server = context;
    int64_t now_us = net_clock_us();
    for (HttpConnection *each = server->connections; each < end_of(server); each++) {
        int64_t age_us = now_us - each->since_us;
        if ((each->phase == HTTP_READING && age_us >= REQUEST_TIMEOUT_US) ||
            (each->phase == HTTP_REPLYING && age_us >= REPLY_TIMEOUT_US)) {
            http_connection_close(each);
        }
    }
}

bool http_server_listen(HttpServer *server, NetAddress address, NetFailure *failure)
{
    int socket = socket_open(SOCK_STREAM, address, failure);
    if (socket < 0) {
        return false;
    }
    struct evconnlistener *listener = evconnlistener_new(
        server->def.base, NULL, NULL, LEV_OPT_CLOSE_ON_FREE | LEV_OPT_CLOSE_ON_EXEC, 0, socket);
    if (listener == NULL) {
        close(socket);
        return failure_no_memory(failure);
    }
    if (evhttp_bind_listener(server->http, listener) == NULL) {
        evconnlistener_free(listener);
        return failure_no_memory(failure);
    }
    server->listeners[server->listener_count++] = listener;
    return true;
}

HttpServer *http_server_create(const HttpDef *def)
{
    HttpServer *server = calloc(1, sizeof *server + def->max_connections * sizeof(HttpConnection));
    if (server == NULL) {
        return NULL;
    }
    server->def = *def;
    server->http = evhttp_new(def->base);
    server->adopting = event_new(def->base, -1, 0, adopt_accepted, server);
    server->sweeping = event_new(def->base, -1, EV_PERSIST, close_overdue, server);
    if (server->http == NULL || server->adopting == NULL || server->sweeping == NULL) {
        http_server_destroy(server);
        return NULL;
    }
    event_add(server->sweeping, &(struct timeval){.tv_sec = 1});
    evhttp_set_allowed_methods(server->http, EVHTTP_REQ_GET | EVHTTP_REQ_HEAD);
    evhttp_set_max_headers_size(server->http, MAX_HEADER_BYTES);
    evhttp_set_max_body_size(server->http, 0);
    evhttp_set_timeout(server->http, STALL_TIMEOUT_US / SECOND_US);
    evhttp_set_bevcb(server->http, on_accepted, server);
    evhttp_set_gencb(server->http, on_request, server);
    return server;
}

void http_server_destroy(HttpServer *server)
{
    if (server == NULL) {
        return;
    }
    server->listener_count = 0; /* libevent frees them before the connections */
    adopt_accepted(-1, 0, server);
    if (server->http != NULL) {
        evhttp_free(server->http);
    }
    if (server->adopting != NULL) {
        event_free(server->adopting);
    }
    if (server->sweeping != NULL) {
        event_free(server->sweeping);
    }
    free(server);
}
