#include "proto/transport/web/routes.h"

#include "proto/transport/web/headers.h"

#include <event2/buffer.h>
#include <event2/keyvalq_struct.h>
#include <stdio.h>
#include <stdlib.h>
#include <strings.h>

enum { WEBSOCKET_KEY_LENGTH = 24, MAX_CANDIDATES = 2 * NET_WEB_MAX_PUBLIC_ADDRESSES + 2 };

static const char *header_of(struct evhttp_request *request, const char *name)
{
    return evhttp_find_header(evhttp_request_get_input_headers(request), name);
}

static void add_header(struct evhttp_request *request, const char *name, const char *value)
{
    evhttp_add_header(evhttp_request_get_output_headers(request), name, value);
}

/* Sends what is in the request's output buffer. */
static void reply(struct evhttp_request *request, int status, const char *media_type,
                  bool is_immutable)
{
    struct evbuffer *body = evhttp_request_get_output_buffer(request);
    char length[24];
    snprintf(length, sizeof length, "%zu", evbuffer_get_length(body));
    add_header(request, "Content-Length", length);
    add_header(request, "Content-Type", media_type);
    add_header(request, "Cache-Control",
               is_immutable ? "public, max-age=31536000, immutable" : "no-cache");
    add_header(request, "X-Content-Type-Options", "nosniff");
    if (evhttp_request_get_command(request) == EVHTTP_REQ_HEAD) {
        evbuffer_drain(body, evbuffer_get_length(body));
    }
    evhttp_send_reply(request, status, NULL, NULL);
}

static void refuse(struct evhttp_request *request, int status, const char *text)
{
    evbuffer_add_printf(evhttp_request_get_output_buffer(request), "%s\n", text);
    reply(request, status, "text/plain; charset=utf-8", false);
}

static void reply_with_json(struct evhttp_request *request)
{
    add_header(request, "Access-Control-Allow-Origin", "*"); /* the page may be hosted elsewhere */
    reply(request, HTTP_OK, "application/json", false);
}

/* The reply refers to the file's bytes, so a slow reader holds no copy of them. */
static void reply_with_file(struct evhttp_request *request, const NetWebFile *file)
{
    bool is_packed =
        file->gzip_data != NULL && header_has_token(header_of(request, "Accept-Encoding"), "gzip");
    if (is_packed) {
        add_header(request, "Content-Encoding", "gzip");
    }
    add_header(request, "Vary", "Accept-Encoding");
    evbuffer_add_reference(evhttp_request_get_output_buffer(request),
                           is_packed ? file->gzip_data : file->data,
                           is_packed ? file->gzip_size : file->size, NULL, NULL);
    reply(request, HTTP_OK, file->media_type, file->is_immutable);
}

static const NetWebFile *find_file(const NetWebDef *def, const char *path)
{
    const char *name = strcmp(path, "/") == 0 ? "index.html" : path + (path[0] == '/');
    for (uint32_t i = 0; i < def->file_count; i++) {
        if (strcmp(def->files[i].name, name) == 0) {
            return &def->files[i];
        }
    }
    return NULL;
}

/* Addresses at which the browser may reach the UDP port. WebRTC takes no names. */
typedef struct Candidates {
    NetAddress addresses[MAX_CANDIDATES];
    uint32_t count;
} Candidates;

static void add_candidate(Candidates *candidates, NetAddress address)
{
    bool is_new = address.family != NET_FAMILY_NONE && address.port != 0;
    for (uint32_t i = 0; i < candidates->count; i++) {
        is_new &= !net_address_equal(candidates->addresses[i], address);
    }
    if (is_new) {
        candidates->addresses[candidates->count++] = address;
    }
}

/* An address in the link is the best guess, since a router may have changed the port too. The
 * server's own is the last resort: behind a router it is of no use, and nobody's business. */
static Candidates find_candidates(const Routes *routes, const char *host, NetAddress local)
{
    Candidates candidates = {0};
    NetAddress linked;
    uint16_t named_port = 0;
    if (host != NULL && net_address_parse(host, 0, &linked)) {
        add_candidate(&candidates, linked);
        linked.port = routes->udp_port;
        add_candidate(&candidates, linked);
    } else if (host != NULL && strchr(host, ':') != NULL) {
        named_port = (uint16_t)strtoul(strchr(host, ':') + 1, NULL, 10);
    }
    for (int i = 0; i < NET_WEB_MAX_PUBLIC_ADDRESSES; i++) {
        NetAddress public = routes->def->public_addresses[i];
        add_candidate(&candidates, public);
        public.port = named_port;
        add_candidate(&candidates, public);
    }
    if (candidates.count == 0) {
        add_candidate(&candidates, local);
    }
    return candidates;
}

static void describe_server(const Routes *routes, struct evhttp_request *request,
                            const HttpConnection *connection)
{
    struct evbuffer *out = evhttp_request_get_output_buffer(request);
    Candidates candidates =
        find_candidates(routes, header_of(request, "Host"), http_connection_local(connection));
    evbuffer_add_printf(out, "{\"version\":\"%s\",\"certificate\":\"%s\",\"candidates\":[",
                        routes->def->version, routes->certificate_hash);
    for (uint32_t i = 0; i < candidates.count; i++) {
        NetAddress address = candidates.addresses[i];
        evbuffer_add_printf(out, "%s{\"host\":\"%s\",\"port\":%u}", i > 0 ? "," : "",
                            net_address_host_text(address).text, address.port);
    }
    evbuffer_add_printf(out, "]}\n");
    reply_with_json(request);
}

static void reply_with_info(const Routes *routes, struct evhttp_request *request)
{
    struct evbuffer *out = evhttp_request_get_output_buffer(request);
    if (!shared_text_add_to(routes->info, out)) {
        evbuffer_add_printf(out, "{}");
    }
    reply_with_json(request);
}

static NetAddress real_address(const Routes *routes, struct evhttp_request *request,
                               NetAddress peer)
{
    const NetRange *proxies = routes->def->trusted_proxies;
    NetAddress client = peer;
    for (const struct evkeyval *header = evhttp_request_get_input_headers(request)->tqh_first;
         header != NULL && is_trusted_proxy(proxies, peer); header = header->next.tqe_next) {
        if (strcasecmp(header->key, "X-Forwarded-For") == 0) {
            header_read_forwarded(header->value, proxies, peer, &client);
        }
    }
    return client;
}

static void close_connection(void *connection)
{
    http_connection_close(connection);
}

static void upgrade(const Routes *routes, struct evhttp_request *request,
                    HttpConnection *connection)
{
    WebSocketUpgrade wanted = {
        .stream = evhttp_connection_get_bufferevent(evhttp_request_get_connection(request)),
        .address = real_address(routes, request, http_connection_peer(connection)),
        .key = header_of(request, "Sec-WebSocket-Key"),
        .context = connection,
        .release = close_connection,
    };
    if (evhttp_request_get_command(request) != EVHTTP_REQ_GET ||
        !header_has_token(header_of(request, "Upgrade"), "websocket") ||
        !header_has_token(header_of(request, "Sec-WebSocket-Version"), "13") ||
        wanted.key == NULL || strlen(wanted.key) != WEBSOCKET_KEY_LENGTH) {
        routes->counters->drops[NET_WEB_BAD_WEBSOCKET]++;
        refuse(request, HTTP_BADREQUEST,
               "this is for a WebSocket; a proxy must pass on the header Upgrade");
    } else if (websockets_accept(routes->websockets, &wanted)) {
        http_connection_upgrade(connection);
    } else {
        refuse(request, HTTP_SERVUNAVAIL, "there are too many WebSockets");
    }
}

/* Some programs escape a link's #, which makes its fragment a path. */
static void restore_fragment(struct evhttp_request *request, const char *escaped)
{
    char fragment[64] = "";
    char location[sizeof fragment + 8];
    sscanf(escaped, "%63[A-Za-z0-9/]", fragment);
    snprintf(location, sizeof location, "%s#%s", strchr(fragment, '/') != NULL ? "../" : "./",
             fragment);
    add_header(request, "Location", location);
    refuse(request, HTTP_MOVETEMP, "the game is at /");
}

void routes_answer(void *context, struct evhttp_request *request, HttpConnection *connection)
{
    const Routes *routes = context;
    const char *path = evhttp_uri_get_path(evhttp_request_get_evhttp_uri(request));
    path = path != NULL ? path : "";
    const NetWebFile *file = find_file(routes->def, path);
    if (strcmp(path, "/ws") == 0) {
        upgrade(routes, request, connection);
    } else if (strcmp(path, "/server.json") == 0) {
        describe_server(routes, request, connection);
    } else if (strcmp(path, "/info.json") == 0) {
        reply_with_info(routes, request);
    } else if (strncmp(path, "/%23", 4) == 0) {
        restore_fragment(request, path + 4);
    } else if (file != NULL) {
        routes->counters->requests++;
        reply_with_file(request, file);
    } else {
        routes->counters->drops[NET_WEB_BAD_HTTP]++;
        refuse(request, HTTP_NOTFOUND, "there is no such file; the game is at /");
    }
}
