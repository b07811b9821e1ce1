/* The gateway's thread, and the public functions of <carom/net_web.h> that a server calls. */
#include "proto/common/failure.h"
#include "proto/transport/web/bridge.h"
#include "proto/transport/web/routes.h"
#include "proto/transport/web/sockets.h"
#include "proto/transport/web/webrtc.h"

#include <event2/event.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/eventfd.h>
#include <unistd.h>

enum {
    VERSION_SIZE = 65,
    TIMER_INTERVAL_US = 10000,
    DATAGRAMS_LIMIT = 1024 * 1024, /* of the bytes that wait for the gateway's thread */
    MAX_IPV6_AT_ONCE = 256,
    DOWNLOADS_PER_HOST = 32, /* beside its WebSockets */
};

struct NetWeb {
    NetWebDef def;
    char version[VERSION_SIZE];
    WebCounters counters;
    SharedText info;
    int wake_server, wake_gateway;
    Mailbox datagrams; /* from ENet's socket, which the server's thread reads */
    Bridge *webrtc_bridge, *websocket_bridge;
    pthread_t thread;
    bool is_started;
    atomic_bool must_stop;

    /* Only the gateway's thread uses these, once it has started. */
    struct event_base *base;
    struct event *mail_event, *ipv6_event, *timer;
    WebRtc *webrtc;
    WebSockets *websockets;
    HttpServer *http;
    Routes routes;
    UdpSender ipv4, ipv6;
};

static atomic_flag is_in_use = ATOMIC_FLAG_INIT;

/* ---- The gateway's thread ---- */

static void transmit(void *context, NetAddress to, Bytes datagram)
{
    NetWeb *web = context;
    udp_send(to.family == NET_FAMILY_IPV6 ? &web->ipv6 : &web->ipv4, to, datagram);
}

static void on_timer(evutil_socket_t socket, short what, void *context)
{
    (void)socket;
    (void)what;
    NetWeb *web = context;
    if (webrtc_update(web->webrtc, net_clock_us())) {
        evtimer_add(web->timer, &(struct timeval){.tv_usec = TIMER_INTERVAL_US});
    }
}

static void start_timer(const NetWeb *web)
{
    if (!evtimer_pending(web->timer, NULL)) {
        evtimer_add(web->timer, &(struct timeval){.tv_usec = TIMER_INTERVAL_US});
    }
}

static void on_ipv6(evutil_socket_t socket, short what, void *context)
{
    (void)what;
    NetWeb *web = context;
    uint8_t buffer[MAX_DATAGRAM_SIZE];
    ByteWriter datagram = BYTE_WRITER(buffer);
    NetAddress from;
    for (int i = 0; i < MAX_IPV6_AT_ONCE && udp_receive(socket, &from, &datagram); i++) {
        webrtc_receive(web->webrtc, from, written_bytes(&datagram), net_clock_us());
    }
    start_timer(web);
}

static void obey_server(NetWeb *web)
{
    Mail mail;
    for (ByteReader taken = mailbox_take(&web->webrtc_bridge->to_gateway);
         bridge_next_command(web->webrtc_bridge, &taken, &mail);) {
        if (mail.kind == MAIL_MESSAGE) {
            webrtc_send(web->webrtc, mail.pipe, pipe_message_channel(mail.bytes), mail.bytes);
        } else {
            webrtc_close(web->webrtc, mail.pipe);
        }
    }
    for (ByteReader taken = mailbox_take(&web->websocket_bridge->to_gateway);
         bridge_next_command(web->websocket_bridge, &taken, &mail);) {
        if (mail.kind == MAIL_MESSAGE) {
            websockets_send(web->websockets, mail.pipe, pipe_message_channel(mail.bytes),
                            mail.bytes);
        } else {
            websockets_close(web->websockets, mail.pipe);
        }
    }
}

static void on_mail(evutil_socket_t wake, short what, void *context)
{
    (void)what;
    NetWeb *web = context;
    eventfd_read(wake, &(eventfd_t){0});
    obey_server(web);
    udp_flush(&web->ipv4);
    ByteReader taken = mailbox_take(&web->datagrams);
    int64_t now_us = net_clock_us();
    for (Mail mail; mailbox_next(&taken, &mail);) {
        webrtc_receive(web->webrtc, mail.address, mail.bytes, now_us);
    }
    start_timer(web);
}

static void flush(NetWeb *web)
{
    udp_flush(&web->ipv4);
    udp_flush(&web->ipv6);
}

static void *run_thread(void *context)
{
    NetWeb *web = context;
    pthread_setname_np(pthread_self(), "gateway");
    while (!web->must_stop) {
        event_base_loop(web->base, EVLOOP_ONCE);
        mailbox_publish(&web->webrtc_bridge->to_server);
        mailbox_publish(&web->websocket_bridge->to_server);
        flush(web);
    }
    return NULL;
}

/* ---- The server's thread ---- */

static bool divert(void *context, NetAddress from, const void *data, size_t size)
{
    NetWeb *web = context;
    Mail mail = {MAIL_DATAGRAM, .address = from, .bytes = {data, size}};
    if (size > MAX_DATAGRAM_SIZE || !webrtc_is_plausible(mail.bytes)) {
        return false;
    }
    if (!mailbox_post(&web->datagrams, &mail, DATAGRAMS_LIMIT)) {
        web->counters.drops[NET_WEB_OVER_RATE]++;
    }
    return true;
}

NetWebDef net_web_def(NetTransport *enet)
{
    return (NetWebDef){.enet = enet,
                       .version = "",
                       .max_peers = 128,
                       .max_peers_per_host = 48,
                       .max_tcp_connections = 384};
}

/* What is wrong with the definition, or NULL. */
static const char *check_def(const NetWebDef *def)
{
    static const char plain[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789.-";
    if (def->enet == NULL || def->enet->ops->name == NULL ||
        strcmp(def->enet->ops->name, "enet") != 0) {
        return "NetWebDef.enet must be from net_enet_create";
    }
    if (def->max_peers == 0 || def->max_peers > NET_ENET_MAX_PEERS ||
        def->max_peers_per_host == 0 || def->max_tcp_connections == 0) {
        return "a limit of NetWebDef is out of range; start from net_web_def";
    }
    if (def->version == NULL || strlen(def->version) >= VERSION_SIZE ||
        def->version[strspn(def->version, plain)] != '\0') {
        return "NetWebDef.version must be up to 64 letters, digits, dots and dashes";
    }
    for (uint32_t i = 0; i < def->file_count; i++) {
        if (def->files == NULL || def->files[i].name == NULL || def->files[i].media_type == NULL) {
            return "each of NetWebDef.files needs a name and a media type";
        }
    }
    return def->bind_ipv6.family == NET_FAMILY_IPV4 ? "NetWebDef.bind_ipv6 is an IPv4 address"
                                                    : NULL;
}

static bool create_plumbing(NetWeb *web)
{
    BridgeDef bridge = {"websocket",      web->def.enet,     web->def.max_peers,
                        web->wake_server, web->wake_gateway, .counters = &web->counters};
    web->websocket_bridge = bridge_create(&bridge);
    bridge.name = "webrtc";
    bridge.datagrams = &web->datagrams;
    web->webrtc_bridge = bridge_create(&bridge);
    web->base = event_base_new();
    if (web->wake_server < 0 || web->wake_gateway < 0 || web->websocket_bridge == NULL ||
        web->webrtc_bridge == NULL || web->base == NULL) {
        return false;
    }
    web->timer = evtimer_new(web->base, on_timer, web);
    web->mail_event = event_new(web->base, web->wake_gateway, EV_READ | EV_PERSIST, on_mail, web);
    return web->timer != NULL && web->mail_event != NULL && event_add(web->mail_event, NULL) == 0;
}

static bool create_servers(NetWeb *web, const char *certificate, NetFailure *failure)
{
    const NetWebDef *def = &web->def;
    PipeLimits limits = {def->max_peers, def->max_peers_per_host};
    web->webrtc =
        webrtc_create(&(WebRtcDef){certificate, limits, bridge_listener(web->webrtc_bridge), web,
                                   transmit, &web->counters},
                      failure);
    if (web->webrtc == NULL) {
        return false;
    }
    web->websockets =
        websockets_create(limits, bridge_listener(web->websocket_bridge), &web->counters);
    web->routes = (Routes){def,
                           def->enet->address.port,
                           webrtc_certificate_hash(web->webrtc),
                           web->websockets,
                           &web->counters,
                           &web->info};
    web->http = http_server_create(&(HttpDef){
        web->base, def->max_tcp_connections, def->max_peers_per_host + DOWNLOADS_PER_HOST,
        def->trusted_proxies, &web->counters, &web->routes, routes_answer});
    return (web->websockets != NULL && web->http != NULL) || failure_no_memory(failure);
}

static bool listen_on_ipv6(NetWeb *web, NetFailure *failure)
{
    NetAddress address = web->def.bind_ipv6;
    address.port = web->def.enet->address.port;
    web->ipv6.socket = socket_open(SOCK_DGRAM, address, failure);
    if (web->ipv6.socket < 0 || !http_server_listen(web->http, address, failure)) {
        return false;
    }
    web->ipv6_event = event_new(web->base, web->ipv6.socket, EV_READ | EV_PERSIST, on_ipv6, web);
    return (web->ipv6_event != NULL && event_add(web->ipv6_event, NULL) == 0) ||
           failure_no_memory(failure);
}

/* The thread takes no signals: they are the program's, and a write to a closed socket raises one.
 */
static bool start_thread(NetWeb *web, NetFailure *failure)
{
    sigset_t all;
    sigset_t before;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &before);
    int cause = pthread_create(&web->thread, NULL, run_thread, web);
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    web->is_started = cause == 0;
    return web->is_started || failure_set(failure, NET_ERROR_OUT_OF_MEMORY,
                                          "cannot start a thread: %s", strerror(cause));
}

static bool open_gateway(NetWeb *web, const NetWebDef *def, NetFailure *failure)
{
    web->def = *def;
    web->def.certificate = NULL;
    web->def.version = web->version;
    string_copy(web->version, sizeof web->version, def->version);
    web->ipv4.socket = net_enet_socket(def->enet);
    web->ipv4.reply_source = def->reply_source;
    web->ipv6.socket = -1;
    web->wake_server = eventfd(0, EFD_NONBLOCK | EFD_CLOEXEC);
    web->wake_gateway = eventfd(0, EFD_NONBLOCK | EFD_CLOEXEC);
    shared_text_init(&web->info);
    mailbox_init(&web->datagrams, web->wake_gateway);
    return (create_plumbing(web) || failure_no_memory(failure)) &&
           create_servers(web, def->certificate, failure) &&
           http_server_listen(web->http, def->enet->address, failure) &&
           (def->bind_ipv6.family == NET_FAMILY_NONE || listen_on_ipv6(web, failure)) &&
           start_thread(web, failure);
}

NetWeb *net_web_create(const NetWebDef *def, NetFailure *failure)
{
    const char *problem = check_def(def);
    if (problem != NULL || atomic_flag_test_and_set(&is_in_use)) {
        failure_set(failure, NET_ERROR_BAD_DEFINITION, "%s",
                    problem != NULL ? problem : "a process can have only one NetWeb at a time");
        return NULL;
    }
    NetWeb *web = calloc(1, sizeof *web);
    if (web == NULL) {
        atomic_flag_clear(&is_in_use);
        failure_no_memory(failure);
        return NULL;
    }
    if (!open_gateway(web, def, failure)) {
        net_web_destroy(web);
        return NULL;
    }
    net_enet_share_socket(def->enet, divert, web);
    return web;
}

static void free_events(const NetWeb *web)
{
    struct event *const events[] = {web->mail_event, web->ipv6_event, web->timer};
    for (size_t i = 0; i < sizeof events / sizeof(struct event *); i++) {
        if (events[i] != NULL) {
            event_free(events[i]);
        }
    }
    if (web->base != NULL) {
        event_base_free(web->base);
    }
}

void net_web_destroy(NetWeb *web)
{
    if (web == NULL) {
        return;
    }
    if (web->is_started) {
        net_enet_share_socket(web->def.enet, NULL, NULL);
        web->must_stop = true;
        eventfd_write(web->wake_gateway, 1);
        pthread_join(web->thread, NULL);
    }
    webrtc_destroy(web->webrtc);
    flush(web);
    websockets_destroy(web->websockets);
    http_server_destroy(web->http);
    free_events(web);
    bridge_destroy(web->webrtc_bridge);
    bridge_destroy(web->websocket_bridge);
    mailbox_release(&web->datagrams);
    shared_text_release(&web->info);
    const int descriptors[] = {web->ipv6.socket, web->wake_server, web->wake_gateway};
    for (size_t i = 0; i < sizeof descriptors / sizeof descriptors[0]; i++) {
        if (descriptors[i] >= 0) {
            close(descriptors[i]);
        }
    }
    free(web);
    atomic_flag_clear(&is_in_use);
}

NetTransport *net_web_webrtc(NetWeb *web)
{
    return &web->webrtc_bridge->pipes.transport;
}

NetTransport *net_web_websocket(NetWeb *web)
{
    return &web->websocket_bridge->pipes.transport;
}

NetError net_web_set_info(NetWeb *web, const char *json)
{
    return shared_text_set(&web->info, json) ? NET_OK : NET_ERROR_OUT_OF_MEMORY;
}

const char *net_web_certificate_hash(const NetWeb *web)
{
    return webrtc_certificate_hash(web->webrtc);
}

NetWebStats net_web_stats(const NetWeb *web)
{
    NetWebStats stats = {web->counters.tcp_connections, web->counters.requests};
    for (int drop = 0; drop < NET_WEB_DROP_COUNT; drop++) {
        stats.drops[drop] = web->counters.drops[drop];
    }
    return stats;
}

const char *net_web_drop_name(NetWebDrop drop)
{
    static const char *const names[NET_WEB_DROP_COUNT] = {
        "bad_stun",  "bad_dtls",  "bad_sctp",    "bad_http",   "bad_websocket",
        "bad_frame", "abandoned", "slow_reader", "over_limit", "over_rate"};
    return (unsigned)drop < NET_WEB_DROP_COUNT ? names[drop] : "unknown";
}
