#include "proto/transport/web/webrtc.h"

#include "base/scalar.h"
#include "base/time_units.h"
#include "base/token_bucket.h"
#include "proto/common/failure.h"
#include "proto/secure/cookie.h"
#include "proto/transport/web/rtc_connection.h"
#include "proto/transport/web/stun.h"

#include <sodium.h>
#include <stdlib.h>

#define HANDSHAKE_TIMEOUT_US (8 * SECOND_US)

enum { HASH_BUCKETS = 1024, HANDSHAKES_PER_SECOND = 10 };

typedef struct Peer {
    WebRtc *server;
    RtcConnection connection;
    NetAddress address;
    struct Peer *next_in_bucket;
    int64_t deadline_us; /* of the handshakes */
    bool is_open;        /* the listener knows of it */
} Peer;

struct WebRtc {
    WebRtcDef def;
    DtlsContext dtls;
    CertificateHash certificate_hash;
    CookieKey cookie_key, hash_key;
    Dtls *listening;    /* reads the hellos of unknown addresses; NULL until one comes */
    NetAddress greeter; /* the address of the hello that it is reading */
    int64_t timers_us;  /* how far SCTP's timers have been advanced */
    uint32_t peer_count;
    Peer *by_address[HASH_BUCKETS];
    TokenBucket handshakes_by_host[HASH_BUCKETS];
    Peer peers[];
};

static void count_drop(const WebRtc *server, NetWebDrop drop)
{
    server->def.counters->drops[drop]++;
}

static NetPeer number_of(const Peer *peer)
{
    return (NetPeer)(peer - peer->server->peers);
}

/* The hash is keyed, so that nobody can choose addresses that share a bucket. */
static uint32_t bucket_of(const WebRtc *server, NetAddress address)
{
    return cookie_make(&server->hash_key, address, 0) % HASH_BUCKETS;
}

/* The pointer to the address's peer, or to the NULL that ends its bucket. */
static Peer **find_peer(WebRtc *server, NetAddress address)
{
    Peer **entry = &server->by_address[bucket_of(server, address)];
    while (*entry != NULL && !net_address_equal((*entry)->address, address)) {
        entry = &(*entry)->next_in_bucket;
    }
    return entry;
}

static void remove_peer(Peer *peer)
{
    WebRtc *server = peer->server;
    rtc_connection_close(&peer->connection);
    *find_peer(server, peer->address) = peer->next_in_bucket;
    server->peer_count--;
    if (peer->is_open) {
        peer->is_open = false;
        server->def.listener.closed(server->def.listener.context, number_of(peer));
    }
}

static void remove_unless_alive(Peer *peer, RtcStatus status)
{
    if (status == RTC_BAD_DTLS || status == RTC_BAD_SCTP) {
        count_drop(peer->server, status == RTC_BAD_DTLS ? NET_WEB_BAD_DTLS : NET_WEB_BAD_SCTP);
    }
    if (status != RTC_ALIVE) {
        remove_peer(peer);
    }
}

static void transmit_to_peer(void *context, Bytes datagram)
{
    const Peer *peer = context;
    peer->server->def.transmit(peer->server->def.context, peer->address, datagram);
}

static void transmit_to_greeter(void *context, Bytes datagram)
{
    const WebRtc *server = context;
    server->def.transmit(server->def.context, server->greeter, datagram);
}

static void on_opened(void *context)
{
    Peer *peer = context;
    const PipeListener *listener = &peer->server->def.listener;
    peer->is_open = true;
    listener->opened(listener->context, number_of(peer), peer->address);
}

static bool on_message(void *context, Bytes message)
{
    const Peer *peer = context;
    const PipeListener *listener = &peer->server->def.listener;
    return listener->message(listener->context, number_of(peer), message);
}

/* Each handshake costs a signature and a key agreement, on the thread that carries the games. */
static bool may_shake_hands(WebRtc *server, NetAddress from, int64_t now_us)
{
    NetAddress host = {from.family};
    memcpy(host.host, from.host, sizeof host.host / 2);
    Rate rate = {SECOND_US / HANDSHAKES_PER_SECOND, server->def.limits.max_pipes_per_host};
    return token_bucket_take(&server->handshakes_by_host[bucket_of(server, host)], rate, now_us);
}

/* An unused peer for this address, or NULL if a limit forbids it. */
static Peer *admit(WebRtc *server, NetAddress from, int64_t now_us)
{
    Peer *unused = NULL;
    uint32_t from_host = 0;
    for (Peer *peer = server->peers + server->def.limits.max_pipes; peer-- > server->peers;) {
        unused = peer->connection.dtls == NULL ? peer : unused;
        from_host += peer->connection.dtls != NULL && is_same_host(peer->address, from);
    }
    if (unused == NULL || from_host >= server->def.limits.max_pipes_per_host) {
        count_drop(server, NET_WEB_OVER_LIMIT);
        return NULL;
    }
    if (!may_shake_hands(server, from, now_us)) {
        count_drop(server, NET_WEB_OVER_RATE);
        return NULL;
    }
    return unused;
}

static void add_peer(WebRtc *server, Dtls *dtls, NetAddress from, int64_t now_us)
{
    Peer *peer = admit(server, from, now_us);
    if (peer == NULL) {
        dtls_destroy(dtls);
        return;
    }
    *peer = (Peer){server, .address = from, .deadline_us = now_us + HANDSHAKE_TIMEOUT_US};
    *find_peer(server, from) = peer;
    server->timers_us = server->peer_count++ == 0 ? now_us : server->timers_us;
    rtc_connection_start(&peer->connection, dtls,
                         (AssociationHandler){peer, transmit_to_peer, on_opened, on_message});
    remove_unless_alive(peer, rtc_connection_receive(&peer->connection, (Bytes){0}));
}

static void receive_hello(WebRtc *server, NetAddress from, Bytes datagram, int64_t now_us)
{
    if (server->listening == NULL) {
        server->listening =
            dtls_create(&server->dtls, false, (DtlsHandler){server, transmit_to_greeter});
    }
    const uint32_t cookies[] = {cookie_make(&server->cookie_key, from, now_us),
                                cookie_make(&server->cookie_key, from, now_us - COOKIE_PERIOD_US)};
    server->greeter = from;
    Dtls *dtls = server->listening;
    DtlsHello hello = dtls != NULL ? dtls_listen(dtls, datagram, cookies) : DTLS_HELLO_JUNK;
    if (hello == DTLS_HELLO_PROVEN) {
        server->listening = NULL;
        add_peer(server, dtls, from, now_us);
    } else if (hello == DTLS_HELLO_JUNK) {
        count_drop(server, NET_WEB_BAD_DTLS);
    }
}

static void receive_stun(const WebRtc *server, NetAddress from, Bytes request)
{
    uint8_t buffer[MAX_STUN_SIZE];
    ByteWriter response = BYTE_WRITER(buffer);
    if (stun_answer(request, from, &response)) {
        server->def.transmit(server->def.context, from, written_bytes(&response));
    } else {
        count_drop(server, NET_WEB_BAD_STUN);
    }
}

bool webrtc_is_plausible(Bytes datagram)
{
    return dtls_is_plausible(datagram) || stun_is_plausible(datagram);
}

void webrtc_receive(WebRtc *server, NetAddress from, Bytes datagram, int64_t now_us)
{
    if (!dtls_is_plausible(datagram)) {
        receive_stun(server, from, datagram);
        return;
    }
    if (!dtls_has_whole_records(datagram)) {
        server->def.counters->drops[NET_WEB_BAD_DTLS]++;
        return;
    }
    Peer *peer = *find_peer(server, from);
    if (peer != NULL) {
        remove_unless_alive(peer, rtc_connection_receive(&peer->connection, datagram));
    } else {
        receive_hello(server, from, datagram, now_us);
    }
}

bool webrtc_update(WebRtc *server, int64_t now_us)
{
    int64_t elapsed_ms = (now_us - server->timers_us) / MS_US;
    server->timers_us += elapsed_ms * MS_US;
    association_stack_advance((uint32_t)clamp_int(elapsed_ms, 0, SECOND_US / MS_US));
    for (Peer *peer = server->peers; peer < server->peers + server->def.limits.max_pipes; peer++) {
        if (peer->connection.dtls == NULL) {
            continue;
        }
        if (!peer->is_open && now_us >= peer->deadline_us) {
            count_drop(server, NET_WEB_ABANDONED);
            remove_peer(peer);
        } else {
            remove_unless_alive(peer, rtc_connection_update(&peer->connection));
        }
    }
    return server->peer_count > 0;
}

void webrtc_send(WebRtc *server, NetPeer pipe, NetChannel channel, Bytes message)
{
    Peer *peer = &server->peers[pipe];
    if (peer->is_open && !association_send(&peer->connection.association, channel, message)) {
        count_drop(server, NET_WEB_SLOW_READER);
        remove_peer(peer);
    }
}

void webrtc_close(WebRtc *server, NetPeer pipe)
{
    if (server->peers[pipe].is_open) {
        remove_peer(&server->peers[pipe]);
    }
}

const char *webrtc_certificate_hash(const WebRtc *server)
{
    return server->certificate_hash.text;
}

static bool prepare_dtls(WebRtc *server, const char *certificate, NetFailure *failure)
{
    char fresh[NET_WEB_CERTIFICATE_SIZE];
    return (dtls_context_open(&server->dtls) || failure_no_memory(failure)) &&
           (certificate != NULL || net_web_certificate_generate(fresh, failure) == NET_OK) &&
           certificate_use(server->dtls.ssl, certificate != NULL ? certificate : fresh,
                           &server->certificate_hash, failure);
}

WebRtc *webrtc_create(const WebRtcDef *def, NetFailure *failure)
{
    WebRtc *server = sodium_init() >= 0
                         ? calloc(1, sizeof *server + def->limits.max_pipes * sizeof(Peer))
                         : NULL;
    if (server == NULL) {
        failure_no_memory(failure);
        return NULL;
    }
    server->def = *def;
    server->def.certificate = NULL;
    server->cookie_key = cookie_key_generate();
    server->hash_key = cookie_key_generate();
    association_stack_start();
    if (!prepare_dtls(server, def->certificate, failure)) {
        webrtc_destroy(server);
        return NULL;
    }
    return server;
}

void webrtc_destroy(WebRtc *server)
{
    if (server == NULL) {
        return;
    }
    for (NetPeer pipe = 0; pipe < server->def.limits.max_pipes; pipe++) {
        rtc_connection_close(&server->peers[pipe].connection);
    }
    association_stack_stop();
    dtls_destroy(server->listening);
    dtls_context_close(&server->dtls);
    free(server);
}
