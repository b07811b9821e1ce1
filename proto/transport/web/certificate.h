/* The self-signed certificate of a WebRTC server. A browser accepts it by its hash alone. */
#pragma once

#include <carom/net_web.h>
#include <openssl/ssl.h>

/* A SHA-256 as SDP writes it: pairs of hex digits, with colons between them. */
typedef struct CertificateHash {
    char text[3 * 32];
} CertificateHash;

/* Gives the context the key and the certificate that are in the PEM text. */
bool certificate_use(SSL_CTX *context, const char *pem, CertificateHash *hash, NetFailure *failure);
