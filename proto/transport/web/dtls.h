/* DTLS 1.2 by OpenSSL, on datagrams that are passed in and out instead of on a socket. */
#pragma once

#include "base/bytes.h"

#include <carom/net.h>
#include <openssl/ssl.h>

/* What all the connections of one side share. */
typedef struct DtlsContext {
    SSL_CTX *ssl;
    BIO_METHOD *datagrams;
} DtlsContext;

/* Call dtls_context_close even if this fails. A server then gives `ssl` its certificate. */
bool dtls_context_open(DtlsContext *context);
void dtls_context_close(DtlsContext *context);

typedef struct DtlsHandler {
    void *context;
    void (*transmit)(void *context, Bytes datagram);
} DtlsHandler;

typedef struct Dtls Dtls;

/* NULL without memory. A client sends its hello at once. */
Dtls *dtls_create(const DtlsContext *context, bool is_client, DtlsHandler handler);

/* NULL is allowed. It tells the peer, if the handshake was finished. */
void dtls_destroy(Dtls *dtls);

void dtls_set_handler(Dtls *dtls, DtlsHandler handler);

typedef enum DtlsHello {
    DTLS_HELLO_JUNK,
    DTLS_HELLO_CHALLENGED, /* it was answered with the cookie, in fewer bytes than it had */
    DTLS_HELLO_PROVEN,     /* it had a cookie: this Dtls is now that client's */
} DtlsHello;

/* For a server's datagram from an unknown address. It keeps nothing of a hello that lacks one of
 * the two cookies, the first of which it sends instead. After a proven hello, call dtls_read. */
DtlsHello dtls_listen(Dtls *dtls, Bytes datagram, const uint32_t cookies[2]);

/* Takes a datagram, which must last until dtls_read has given all that is in it. */
void dtls_receive(Dtls *dtls, Bytes datagram);

typedef enum DtlsRead { DTLS_RECORD, DTLS_NOTHING, DTLS_CLOSED, DTLS_FAILED } DtlsRead;

/* Goes on with the handshake, or writes the next record's contents. Forgeries are skipped. */
DtlsRead dtls_read(Dtls *dtls, ByteWriter *plain);

bool dtls_is_established(const Dtls *dtls);
void dtls_send(Dtls *dtls, Bytes plain);

/* Sends the handshake's last flight again, if that is due by the system's clock. */
void dtls_resend(Dtls *dtls);

/* Whether the datagram starts as DTLS does. */
bool dtls_is_plausible(Bytes datagram);

/* Give a connection only datagrams that pass this, or a forged one could end it. */
bool dtls_has_whole_records(Bytes datagram);
