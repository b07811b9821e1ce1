/* The server's side of WebRTC direct: ICE-lite, and a connection for each address that proves
 * itself. It is given datagrams and the time, and opens no socket. It keeps nothing for an address
 * until that has returned a DTLS cookie, and sends it no more bytes than it got. */
#pragma once

#include "proto/transport/web/certificate.h"
#include "proto/transport/web/listener.h"

typedef struct WebRtcDef {
    const char *certificate; /* NULL for a new one */
    PipeLimits limits;
    PipeListener listener;
    void *context;
    void (*transmit)(void *context, NetAddress to, Bytes datagram);
    WebCounters *counters; /* borrowed */
} WebRtcDef;

typedef struct WebRtc WebRtc;

WebRtc *webrtc_create(const WebRtcDef *def, NetFailure *failure);

/* NULL is allowed. */
void webrtc_destroy(WebRtc *server);

const char *webrtc_certificate_hash(const WebRtc *server);

/* Whether a datagram on a shared port is for this server: whether it starts as STUN or DTLS. */
bool webrtc_is_plausible(Bytes datagram);

void webrtc_receive(WebRtc *server, NetAddress from, Bytes datagram, int64_t now_us);

/* Resends, and ends slow handshakes. Returns whether it should be called again in 10 ms; if not, it
 * needs no call until after the next datagram. */
bool webrtc_update(WebRtc *server, int64_t now_us);

/* Both do nothing to a pipe that is not open. A peer that does not read is closed. */
void webrtc_send(WebRtc *server, NetPeer pipe, NetChannel channel, Bytes message);
void webrtc_close(WebRtc *server, NetPeer pipe);
