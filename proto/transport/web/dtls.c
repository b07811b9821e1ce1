#include "proto/transport/web/dtls.h"

#include "base/scalar.h"

#include <openssl/err.h>
#include <stdlib.h>

enum {
    /* What VPNs and tunnels still carry, less IPv6's and UDP's headers. */
    DATAGRAM_SIZE = 1200 - 48,
    SEALING_BYTES = EVP_GCM_TLS_EXPLICIT_IV_LEN + EVP_GCM_TLS_TAG_LEN,
    /* OpenSSL would wait a second and then double that, so one loss would spoil a join. */
    FIRST_RESEND_US = 200000,
    LONGEST_RESEND_US = 1000000,
};

struct Dtls {
    SSL *ssl;
    DtlsHandler handler;
    Bytes incoming;
    uint32_t cookies[2];
    bool has_transmitted;
};

bool dtls_is_plausible(Bytes datagram)
{
    return datagram.size >= DTLS1_RT_HEADER_LENGTH &&
           datagram.data[0] >= SSL3_RT_CHANGE_CIPHER_SPEC &&
           datagram.data[0] <= SSL3_RT_APPLICATION_DATA && datagram.data[1] == DTLS1_VERSION_MAJOR;
}

/* OpenSSL ignores a sealed record that is forged, but some releases end the connection on one that
 * is too short to have been sealed. Returns the record's size with its header, or 0 for junk. */
static size_t measure_record(Bytes rest)
{
    const uint8_t *header = rest.data;
    if (!dtls_is_plausible(rest)) {
        return 0;
    }
    bool is_sealed = (header[3] | header[4]) != 0; /* its epoch */
    size_t size = (size_t)header[11] << 8 | header[12];
    return size > rest.size - DTLS1_RT_HEADER_LENGTH || (is_sealed && size <= SEALING_BYTES)
               ? 0
               : DTLS1_RT_HEADER_LENGTH + size;
}

bool dtls_has_whole_records(Bytes datagram)
{
    size_t size = 0;
    while ((size = measure_record(datagram)) > 0 && size < datagram.size) {
        datagram = (Bytes){datagram.data + size, datagram.size - size};
    }
    return size > 0;
}

static int write_datagram(BIO *bio, const char *data, int size)
{
    Dtls *dtls = BIO_get_data(bio);
    dtls->has_transmitted = true;
    dtls->handler.transmit(dtls->handler.context, (Bytes){(const uint8_t *)data, (size_t)size});
    return size;
}

static int read_datagram(BIO *bio, char *out, int capacity)
{
    Dtls *dtls = BIO_get_data(bio);
    Bytes datagram = dtls->incoming;
    dtls->incoming = (Bytes){0};
    BIO_clear_retry_flags(bio);
    if (datagram.size == 0 || datagram.size > (size_t)capacity) {
        BIO_set_retry_read(bio);
        return -1;
    }
    memcpy(out, datagram.data, datagram.size);
    return (int)datagram.size;
}

static long control_datagrams(BIO *bio, int command, long number, void *pointer)
{
    (void)bio;
    (void)number;
    (void)pointer;
    return command == BIO_CTRL_FLUSH;
}

static int write_cookie(SSL *ssl, unsigned char *cookie, unsigned int *size)
{
    const Dtls *dtls = SSL_get_app_data(ssl);
    *size = sizeof dtls->cookies[0];
    memcpy(cookie, &dtls->cookies[0], *size);
    return true;
}

static int check_cookie(SSL *ssl, const unsigned char *cookie, unsigned int size)
{
    const Dtls *dtls = SSL_get_app_data(ssl);
    return size == sizeof dtls->cookies[0] && (memcmp(cookie, &dtls->cookies[0], size) == 0 ||
                                               memcmp(cookie, &dtls->cookies[1], size) == 0);
}

static unsigned int next_timeout_us(SSL *ssl, unsigned int last_us)
{
    (void)ssl;
    return (unsigned int)clamp_int(last_us * INT64_C(3) / 2, FIRST_RESEND_US, LONGEST_RESEND_US);
}

bool dtls_context_open(DtlsContext *context)
{
    *context = (DtlsContext){SSL_CTX_new(DTLS_method()), BIO_meth_new(BIO_TYPE_SOURCE_SINK, "net")};
    if (context->ssl == NULL || context->datagrams == NULL) {
        return false;
    }
    BIO_meth_set_write(context->datagrams, write_datagram);
    BIO_meth_set_read(context->datagrams, read_datagram);
    BIO_meth_set_ctrl(context->datagrams, control_datagrams);
    SSL_CTX_set_options(context->ssl,
                        SSL_OP_NO_QUERY_MTU | SSL_OP_NO_TICKET | SSL_OP_NO_RENEGOTIATION);
    SSL_CTX_set_session_cache_mode(context->ssl, SSL_SESS_CACHE_OFF);
    SSL_CTX_set_cookie_generate_cb(context->ssl, write_cookie);
    SSL_CTX_set_cookie_verify_cb(context->ssl, check_cookie);
    return SSL_CTX_set_min_proto_version(context->ssl, DTLS1_2_VERSION) &&
           SSL_CTX_set_cipher_list(context->ssl, "ECDHE+AESGCM");
}

void dtls_context_close(DtlsContext *context)
{
    SSL_CTX_free(context->ssl);
    BIO_meth_free(context->datagrams);
}

Dtls *dtls_create(const DtlsContext *context, bool is_client, DtlsHandler handler)
{
    Dtls *dtls = calloc(1, sizeof *dtls);
    SSL *ssl = SSL_new(context->ssl);
    BIO *bio = BIO_new(context->datagrams);
    if (dtls == NULL || ssl == NULL || bio == NULL) {
        BIO_free(bio);
        SSL_free(ssl);
        free(dtls);
        return NULL;
    }
    *dtls = (Dtls){ssl, handler};
    BIO_set_data(bio, dtls);
    BIO_set_init(bio, true);
    SSL_set_bio(ssl, bio, bio);
    SSL_set_app_data(ssl, dtls);
    SSL_set_mtu(ssl, DATAGRAM_SIZE);
    DTLS_set_timer_cb(ssl, next_timeout_us);
    if (is_client) {
        SSL_connect(ssl);
    } else {
        SSL_set_accept_state(ssl);
    }
    return dtls;
}

void dtls_destroy(Dtls *dtls)
{
    if (dtls == NULL) {
        return;
    }
    if (dtls_is_established(dtls)) {
        SSL_shutdown(dtls->ssl);
    }
    SSL_free(dtls->ssl);
    ERR_clear_error();
    free(dtls);
}

void dtls_set_handler(Dtls *dtls, DtlsHandler handler)
{
    dtls->handler = handler;
}

DtlsHello dtls_listen(Dtls *dtls, Bytes datagram, const uint32_t cookies[2])
{
    memcpy(dtls->cookies, cookies, sizeof dtls->cookies);
    dtls->has_transmitted = false;
    dtls->incoming = datagram;
    BIO_ADDR *unused = BIO_ADDR_new();
    bool is_proven = unused != NULL && DTLSv1_listen(dtls->ssl, unused) > 0;
    BIO_ADDR_free(unused);
    ERR_clear_error();
    dtls->incoming = (Bytes){0};
    return is_proven               ? DTLS_HELLO_PROVEN
           : dtls->has_transmitted ? DTLS_HELLO_CHALLENGED
                                   : DTLS_HELLO_JUNK;
}

void dtls_receive(Dtls *dtls, Bytes datagram)
{
    dtls->incoming = datagram;
}

DtlsRead dtls_read(Dtls *dtls, ByteWriter *plain)
{
    int size = SSL_read(dtls->ssl, plain->data, (int)plain->capacity);
    if (size > 0) {
        plain->size = (size_t)size;
        return DTLS_RECORD;
    }
    int cause = SSL_get_error(dtls->ssl, size);
    if (cause == SSL_ERROR_WANT_READ) {
        return DTLS_NOTHING;
    }
    ERR_clear_error();
    return cause == SSL_ERROR_ZERO_RETURN ? DTLS_CLOSED : DTLS_FAILED;
}

bool dtls_is_established(const Dtls *dtls)
{
    return SSL_is_init_finished(dtls->ssl);
}

void dtls_send(Dtls *dtls, Bytes plain)
{
    if (SSL_write(dtls->ssl, plain.data, (int)plain.size) <= 0) {
        ERR_clear_error();
    }
}

void dtls_resend(Dtls *dtls)
{
    if (DTLSv1_handle_timeout(dtls->ssl) < 0) {
        ERR_clear_error();
    }
}
