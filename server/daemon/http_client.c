#include "server/daemon/http_client.h"

#include "base/files.h"
#include "base/memory.h"
#include "base/scalar.h"

#include <event2/buffer.h>
#include <event2/bufferevent.h>
#include <event2/bufferevent_ssl.h>
#include <event2/dns.h>
#include <event2/http.h>
#include <netinet/in.h>
#include <openssl/err.h>
#include <openssl/ssl.h>

enum { MAX_HEADER_BYTES = 64 * 1024, MAX_RETRY_AFTER_S = 3600 };

struct HttpClient {
    struct event_base *base;
    struct evdns_base *resolver;
    Path authorities;     /* empty for the system's */
    SSL_CTX *tls;         /* made for the first call that needs it */
    struct event *ending; /* at the deadline, or as soon as the call is over */

    /* Of the call that is under way. */
    HttpCall call; /* only its numbers, its functions and its context are still valid */
    struct evhttp_connection *connection;
    SSL *session; /* the connection's, or NULL */
    bool is_over;
    HttpReply reply;
    struct evbuffer *body;
    Error problem;
};

static void hang_up(HttpClient *client)
{
    if (client->connection != NULL) {
        evhttp_connection_free(client->connection);
    }
    client->connection = NULL;
    client->session = NULL;
}

/* A connection cannot be freed in its own callbacks, so every call ends here. */
static void on_ending(evutil_socket_t socket, short what, void *context)
{
    (void)socket;
    (void)what;
    HttpClient *client = context;
    Error problem = client->problem;
    HttpReply reply = client->reply;
    struct evbuffer *body = client->body;
    hang_up(client);
    client->body = must_have(evbuffer_new());
    reply.problem = problem.text[0] != '\0' ? problem.text : NULL;
    reply.body = (Bytes){evbuffer_pullup(body, -1), evbuffer_get_length(body)};
    client->call.done(client->call.context, &reply);
    evbuffer_free(body);
}

static void end_soon(HttpClient *client)
{
    client->is_over = true;
    evtimer_add(client->ending, &(struct timeval){0});
}

static void explain_silence(HttpClient *client)
{
    struct bufferevent *stream = evhttp_connection_get_bufferevent(client->connection);
    long verdict = client->session != NULL ? SSL_get_verify_result(client->session) : X509_V_OK;
    int lookup = bufferevent_socket_get_dns_error(stream);
    if (verdict != X509_V_OK) {
        fail(&client->problem, "its certificate is refused: %s",
             X509_verify_cert_error_string(verdict));
    } else if (lookup != 0) {
        fail(&client->problem, "its name cannot be looked up: %s", evutil_gai_strerror(lookup));
    } else {
        fail(&client->problem, "it cannot be reached, or does not answer in HTTP%s",
             client->session != NULL ? "S" : "");
    }
    ERR_clear_error();
}

static NetAddress peer_of(struct evhttp_connection *connection)
{
    const struct sockaddr *peer = evhttp_connection_get_addr(connection);
    if (peer == NULL || peer->sa_family != AF_INET) {
        return (NetAddress){0};
    }
    struct sockaddr_in ipv4;
    memcpy(&ipv4, peer, sizeof ipv4);
    return net_address_ipv4(ntohl(ipv4.sin_addr.s_addr), ntohs(ipv4.sin_port));
}

static void on_reply(struct evhttp_request *request, void *context)
{
    HttpClient *client = context;
    int status = request != NULL ? evhttp_request_get_response_code(request) : 0;
    if (client->is_over) {
        return;
    }
    client->reply.status = status;
    client->problem = (Error){0};
    end_soon(client);
    if (status == 0) {
        explain_silence(client);
        return;
    }
    client->reply.peer = peer_of(client->connection);
    const char *wait = evhttp_find_header(evhttp_request_get_input_headers(request), "Retry-After");
    int64_t seconds = 0;
    if (wait != NULL && text_to_integer(wait, &seconds)) {
        client->reply.retry_after_s = clamp_int(seconds, 0, MAX_RETRY_AFTER_S);
    }
    evbuffer_add_buffer(client->body, evhttp_request_get_input_buffer(request));
    if (status / 100 != 2) {
        fail(&client->problem, "it answers with the status %d", status);
    }
}

static void on_chunk(struct evhttp_request *request, void *context)
{
    HttpClient *client = context;
    bool has_lines = evhttp_request_get_response_code(request) == HTTP_OK;
    evbuffer_add_buffer(client->body, evhttp_request_get_input_buffer(request));
    for (char *line; has_lines && !client->is_over &&
                     (line = evbuffer_readln(client->body, NULL, EVBUFFER_EOL_LF)) != NULL;
         free(line)) {
        if (!client->call.line(client->call.context, line)) {
            client->reply.status = HTTP_OK;
            client->problem = (Error){0};
            end_soon(client);
        }
    }
    if (!client->is_over && evbuffer_get_length(client->body) > client->call.most_bytes) {
        fail(&client->problem, "its answer is too long");
        end_soon(client);
    }
}

static struct bufferevent *open_tls(HttpClient *client, const Url *url)
{
    if (client->tls == NULL) {
        client->tls = must_have(SSL_CTX_new(TLS_client_method()));
        if (client->authorities.text[0] != '\0') {
            SSL_CTX_load_verify_file(client->tls, client->authorities.text);
        } else {
            SSL_CTX_set_default_verify_paths(client->tls);
        }
        SSL_CTX_set_verify(client->tls, SSL_VERIFY_PEER, NULL);
    }
    client->session = must_have(SSL_new(client->tls));
    SSL_set1_host(client->session, url->host);
    if (!net_address_parse(url->host, 0, &(NetAddress){0})) {
        SSL_set_tlsext_host_name(client->session, url->host);
    }
    struct bufferevent *stream = must_have(bufferevent_openssl_socket_new(
        client->base, -1, client->session, BUFFEREVENT_SSL_CONNECTING,
        BEV_OPT_CLOSE_ON_FREE | BEV_OPT_DEFER_CALLBACKS));
    bufferevent_openssl_set_allow_dirty_shutdown(stream, 1);
    return stream;
}

static struct evhttp_request *make_request(HttpClient *client, const HttpCall *call)
{
    struct evhttp_request *request = must_have(evhttp_request_new(on_reply, client));
    struct evkeyvalq *headers = evhttp_request_get_output_headers(request);
    evhttp_add_header(headers, "Host", call->url->authority);
    evhttp_add_header(headers, "Connection", "close");
    evhttp_add_header(headers, "User-Agent", "carom-server/" CAROM_VERSION);
    for (size_t i = 0; i < COUNT_OF(call->headers) && call->headers[i][0] != NULL; i++) {
        evhttp_add_header(headers, call->headers[i][0], call->headers[i][1]);
    }
    if (call->media_type != NULL) {
        evhttp_add_header(headers, "Content-Type", call->media_type);
        evbuffer_add(evhttp_request_get_output_buffer(request), call->body.data, call->body.size);
    }
    if (call->line != NULL) {
        evhttp_request_set_chunked_cb(request, on_chunk);
    }
    return request;
}

void http_client_call(HttpClient *client, const HttpCall *call)
{
    const Url *url = call->url;
    client->call = *call;
    client->reply = (HttpReply){0};
    client->is_over = false;
    fail(&client->problem, "it has not answered in %d s", call->seconds);
    evtimer_add(client->ending, &(struct timeval){.tv_sec = call->seconds});
    client->connection = must_have(evhttp_connection_base_bufferevent_new(
        client->base, client->resolver, url->is_tls ? open_tls(client, url) : NULL, url->host,
        url->port));
    evhttp_connection_set_family(client->connection, call->is_ipv4_only ? AF_INET : AF_UNSPEC);
    evhttp_connection_set_timeout(
        client->connection, call->silent_seconds > 0 ? call->silent_seconds : call->seconds + 1);
    evhttp_connection_set_max_headers_size(client->connection, MAX_HEADER_BYTES);
    evhttp_connection_set_max_body_size(client->connection,
                                        call->line != NULL ? -1 : (ev_ssize_t)call->most_bytes);
    if (evhttp_make_request(client->connection, make_request(client, call),
                            call->media_type != NULL ? EVHTTP_REQ_POST : EVHTTP_REQ_GET,
                            url->target) != 0) {
        on_reply(NULL, client);
    }
}

HttpClient *http_client_create(struct event_base *base, const char *authorities_file)
{
    HttpClient *client = must_allocate(1, sizeof *client);
    *client = (HttpClient){base, must_have(evdns_base_new(base, 0))};
    text_copy(client->authorities.text, PATH_SIZE,
              authorities_file != NULL ? authorities_file : "");
    client->ending = must_have(evtimer_new(base, on_ending, client));
    client->body = must_have(evbuffer_new());
    evdns_base_resolv_conf_parse(client->resolver, DNS_OPTIONS_ALL, "/etc/resolv.conf");
    return client;
}

void http_client_free(HttpClient *client)
{
    if (client != NULL) {
        hang_up(client);
        event_free(client->ending);
        evbuffer_free(client->body);
        evdns_base_free(client->resolver, 0);
        SSL_CTX_free(client->tls);
        free(client);
    }
}

Error http_reply_explain(const char *problem, Bytes said)
{
    char text[300] = "";
    if (said.size > 0) {
        memcpy(text, said.data, (size_t)min_int((int64_t)said.size, sizeof text - 1));
    }
    text_clean_in_place(text, sizeof text, sizeof text);
    Error whole;
    fail(&whole, "%s%s%s", problem, text[0] != '\0' ? ": " : "", text);
    return whole;
}
