/* Carom Net for browsers: the optional transports by which a game that is built to WebAssembly
 * joins the same server as its native clients.
 *
 * The server's half is the library carom-net-web. It takes WebRTC on the UDP port of an ENet
 * transport, and on the TCP port of the same number it takes WebSockets and serves the game's page.
 * There is no signalling server, and no certificate to buy. The browser's half is at the end of
 * this header. Both follow the rules of <carom/net.h>, except as stated. */
#ifndef CAROM_NET_WEB_H
#define CAROM_NET_WEB_H

#include <carom/net.h>

#ifdef __cplusplus
extern "C" {
#endif

/* ---- The server ---- */

/* A gateway runs on a thread of its own, so that no handshake, download or junk delays a tick. It
 * reads the real clock and allocates with malloc. A process can have only one at a time, since its
 * SCTP library has global state. */
typedef struct NetWeb NetWeb;

enum {
    NET_WEB_CERTIFICATE_SIZE = 2048, /* with its NUL */
    NET_WEB_MAX_PUBLIC_ADDRESSES = 2,
    NET_WEB_MAX_TRUSTED_PROXIES = 16,
};

/* Writes a new private key and its self-signed certificate, as PEM text. Store it as a secret, and
 * browsers that are in a game get back sooner after a restart. Browsers ignore its dates. */
NetError net_web_certificate_generate(char pem[NET_WEB_CERTIFICATE_SIZE], NetFailure *failure);

/* A file of the page. It is served from memory: no request ever reaches the file system. */
typedef struct NetWebFile {
    const char *name; /* "game.wasm" is served as /game.wasm, and "index.html" also as / */
    const char *media_type;
    const void *data;
    size_t size;
    const void *gzip_data; /* the same compressed, or NULL */
    size_t gzip_size;
    bool is_immutable; /* its name changes with its contents, so browsers may keep it for a year */
} NetWebFile;

/* The addresses whose first `bits` are those of `address`. */
typedef struct NetRange {
    NetAddress address;
    uint32_t bits;
} NetRange;

typedef struct NetWebDef {
    NetTransport *enet; /* borrowed; from net_enet_create. Its address and port are used for IPv4 */
    NetAddress bind_ipv6;    /* where to listen as well, on the same port; zeros for nowhere */
    const char *certificate; /* NULL for a new one */

    const NetWebFile *files; /* borrowed, with all that they point to */
    uint32_t file_count;
    /* Of the page, in up to 64 letters, digits, dots and dashes. An open page learns of a new one.
     */
    const char *version;

    /* Where browsers reach the UDP port, if they come to the page by a name and the server's own
     * address is not that. The unused ones are zeros. */
    NetAddress public_addresses[NET_WEB_MAX_PUBLIC_ADDRESSES];
    /* Reverse proxies, whose X-Forwarded-For gives a client's real address. */
    NetRange trusted_proxies[NET_WEB_MAX_TRUSTED_PROXIES];
    /* Optional, for a socket on several addresses: the IPv4 one from which to answer a client, or
     * zeros for the kernel's choice. It is called on the gateway's thread. */
    NetAddress (*reply_source)(NetAddress client);

    uint32_t max_peers;           /* of each transport, at most NET_ENET_MAX_PEERS: 128 */
    uint32_t max_peers_per_host;  /* likewise; an IPv6 /64 is one host: 48 */
    uint32_t max_tcp_connections; /* downloads and WebSockets together: 384 */
} NetWebDef;

NetWebDef net_web_def(NetTransport *enet);

/* Fails with NET_ERROR_SOCKET if a port is taken. */
NetWeb *net_web_create(const NetWebDef *def, NetFailure *failure);

/* NULL is allowed. Destroy its server first, and its ENet transport afterwards. */
void net_web_destroy(NetWeb *web);

/* For NetServerDef.transports, after the ENet one. They belong to the gateway, and
 * net_transport_destroy leaves them alone. net_transport_wait on either waits for all three. */
NetTransport *net_web_webrtc(NetWeb *web);
NetTransport *net_web_websocket(NetWeb *web);

/* The SHA-256 of its certificate, as SDP writes it, for net_browser_create_direct. It lasts as long
 * as the gateway. */
const char *net_web_certificate_hash(const NetWeb *web);

/* Sets what the page gets as /info.json, such as a list of rooms to show before the game has
 * loaded. It is `{}` at first. The text is copied, and any thread may call this. */
NetError net_web_set_info(NetWeb *web, const char *json);

/* Why the gateway threw something away, or ended a connection. */
typedef enum NetWebDrop {
    NET_WEB_BAD_STUN,
    NET_WEB_BAD_DTLS,
    NET_WEB_BAD_SCTP,
    NET_WEB_BAD_HTTP,
    NET_WEB_BAD_WEBSOCKET,
    NET_WEB_BAD_FRAME, /* arrived whole, but is nothing that the browser's half sends */
    NET_WEB_ABANDONED, /* a handshake or a request that was never finished */
    NET_WEB_SLOW_READER,
    NET_WEB_OVER_LIMIT, /* too many connections, in all or from one host */
    NET_WEB_OVER_RATE,
    NET_WEB_DROP_COUNT,
} NetWebDrop;

/* The cause's name in small letters, such as "bad_stun", in static storage. */
const char *net_web_drop_name(NetWebDrop drop);

typedef struct NetWebStats {
    uint32_t tcp_connections; /* now */
    uint64_t requests;        /* for files */
    uint64_t drops[NET_WEB_DROP_COUNT];
} NetWebStats;

/* Any thread may ask. */
NetWebStats net_web_stats(const NetWeb *web);

/* ---- The browser ---- */

/* These exist in a build by Emscripten. The page makes a Dialer, from dialer.js, and passes it to
 * the module as `netDialer`. The dialer knows where the server is, and opens a WebRTC connection to
 * it or, where UDP is blocked, a WebSocket. */

typedef enum NetDialState { NET_DIAL_WAITING, NET_DIAL_READY, NET_DIAL_FAILED } NetDialState;

/* Has the dialer open a connection for the next transport to use. Call it every frame until it is
 * no longer waiting, and then create the client: that way a slow link has time, and a failure names
 * its cause. */
NetDialState net_browser_dial(NetFailure *failure);

/* `server` is only what the client calls the dialer's server: pass the same to net_client_def. The
 * transport's `ops->name` is "webrtc" or "websocket", by its latest connection. */
NetTransport *net_browser_create(NetAddress server, const NetAllocator *allocator,
                                 NetFailure *failure);

/* Likewise to another server than the dialer's, at its real address, such as one that a matchmaker
 * has named. It needs no net_browser_dial. An https page can reach it only by WebRTC. */
NetTransport *net_browser_create_direct(NetAddress server, const char *certificate_hash,
                                        const NetAllocator *allocator, NetFailure *failure);

#ifdef __cplusplus
}
#endif

#endif
