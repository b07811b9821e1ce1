#include "server/daemon/http_client.h"

#include "base/memory.h"
#include "base/scalar.h"

#include <event2/buffer.h>
#include <event2/bufferevent.h>
#include <event2/bufferevent_ssl.h>
#include <event2/dns.h>
#include <event2/http.h>
#include <openssl/err.h>
#include <openssl/ssl.h>

enum { MAX_HEADER_BYTES = 64 * 1024, MAX_BODY_BYTES = 1024 * 1024 };

struct HttpClient {
    struct event_base *base;
    struct evdns_base *resolver;
    SSL_CTX *tls;         /* made for the first call that needs it */
    struct event *ending; /* at the deadline, or as soon as the call is over */

    /* Of the call that is under way. */
    struct evhttp_connection *connection;
    SSL *session; /* the connection's, or NULL */
    Error problem;
    void (*done)(void *context, const char *problem);
    void *context;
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
    hang_up(client);
    client->done(client->context, problem.text[0] != '\0' ? problem.text : NULL);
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

static void on_reply(struct evhttp_request *request, void *context)
{
    HttpClient *client = context;
    int status = request != NULL ? evhttp_request_get_response_code(request) : 0;
    client->problem = (Error){0};
    if (status == 0) {
        explain_silence(client);
    } else if (status / 100 != 2) {
        fail(&client->problem, "it answers with the status %d", status);
    }
    evtimer_add(client->ending, &(struct timeval){0});
}

static struct bufferevent *open_tls(HttpClient *client, const Url *url)
{
    if (client->tls == NULL) {
        client->tls = must_have(SSL_CTX_new(TLS_client_method()));
        SSL_CTX_set_default_verify_paths(client->tls);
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

void http_client_post(HttpClient *client, const HttpPost *post)
{
    const Url *url = post->url;
    client->done = post->done;
    client->context = post->context;
    fail(&client->problem, "it has not answered in %d s", HTTP_CALL_SECONDS);
    evtimer_add(client->ending, &(struct timeval){.tv_sec = HTTP_CALL_SECONDS});
    client->connection = must_have(evhttp_connection_base_bufferevent_new(
        client->base, client->resolver, url->is_tls ? open_tls(client, url) : NULL, url->host,
        url->port));
    evhttp_connection_set_max_headers_size(client->connection, MAX_HEADER_BYTES);
    evhttp_connection_set_max_body_size(client->connection, MAX_BODY_BYTES);

    struct evhttp_request *request = must_have(evhttp_request_new(on_reply, client));
    struct evkeyvalq *headers = evhttp_request_get_output_headers(request);
    evhttp_add_header(headers, "Host", url->authority);
    evhttp_add_header(headers, "Connection", "close");
    evhttp_add_header(headers, "Content-Type", "application/json");
    evhttp_add_header(headers, "User-Agent", "carom-server/" CAROM_VERSION);
    for (size_t i = 0; i < COUNT_OF(post->headers) && post->headers[i][0] != NULL; i++) {
        evhttp_add_header(headers, post->headers[i][0], post->headers[i][1]);
    }
    evbuffer_add(evhttp_request_get_output_buffer(request), post->json, strlen(post->json));
    if (evhttp_make_request(client->connection, request, EVHTTP_REQ_POST, url->target) != 0) {
        on_reply(NULL, client);
    }
}

HttpClient *http_client_create(struct event_base *base)
{
    HttpClient *client = must_allocate(1, sizeof *client);
    *client = (HttpClient){base, must_have(evdns_base_new(base, 0))};
    client->ending = must_have(evtimer_new(base, on_ending, client));
    evdns_base_resolv_conf_parse(client->resolver, DNS_OPTIONS_ALL, "/etc/resolv.conf");
    return client;
}

void http_client_free(HttpClient *client)
{
    if (client != NULL) {
        hang_up(client);
        event_free(client->ending);
        evdns_base_free(client->resolver, 0);
        SSL_CTX_free(client->tls);
        free(client);
    }
}
