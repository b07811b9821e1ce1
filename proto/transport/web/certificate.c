#include "proto/transport/web/certificate.h"

#include "proto/common/failure.h"

#include <openssl/err.h>

enum { VALID_DAYS = 20 * 365 };

static bool sign_certificate(X509 *certificate, EVP_PKEY *key)
{
    X509_NAME *name = X509_get_subject_name(certificate);
    return X509_NAME_add_entry_by_txt(name, "CN", MBSTRING_ASC, (const unsigned char *)"WebRTC", -1,
                                      -1, 0) &&
           X509_set_issuer_name(certificate, name) &&
           ASN1_INTEGER_set(X509_get_serialNumber(certificate), 1) &&
           X509_time_adj_ex(X509_getm_notBefore(certificate), -1, 0, NULL) != NULL &&
           X509_time_adj_ex(X509_getm_notAfter(certificate), VALID_DAYS, 0, NULL) != NULL &&
           X509_set_pubkey(certificate, key) && X509_sign(certificate, key, EVP_sha256()) > 0;
}

NetError net_web_certificate_generate(char pem[NET_WEB_CERTIFICATE_SIZE], NetFailure *failure)
{
    EVP_PKEY *key = EVP_EC_gen("P-256");
    X509 *certificate = X509_new();
    BIO *text = BIO_new(BIO_s_mem());
    bool is_made = key != NULL && certificate != NULL && text != NULL &&
                   sign_certificate(certificate, key) &&
                   PEM_write_bio_PrivateKey(text, key, NULL, NULL, 0, NULL, NULL) &&
                   PEM_write_bio_X509(text, certificate);
    int size = is_made ? BIO_read(text, pem, NET_WEB_CERTIFICATE_SIZE - 1) : 0;
    pem[size > 0 ? size : 0] = '\0';
    BIO_free(text);
    X509_free(certificate);
    EVP_PKEY_free(key);
    if (size <= 0) {
        failure_set(failure, NET_ERROR_OUT_OF_MEMORY, "OpenSSL could not make a certificate");
        return NET_ERROR_OUT_OF_MEMORY;
    }
    return NET_OK;
}

static bool write_hash(const X509 *certificate, CertificateHash *hash)
{
    uint8_t digest[SHA256_DIGEST_LENGTH];
    return X509_digest(certificate, EVP_sha256(), digest, NULL) &&
           OPENSSL_buf2hexstr_ex(hash->text, sizeof hash->text, NULL, digest, sizeof digest, ':');
}

bool certificate_use(SSL_CTX *context, const char *pem, CertificateHash *hash, NetFailure *failure)
{
    char no_password[] = ""; /* or else OpenSSL would ask for one at the terminal */
    BIO *text = BIO_new_mem_buf(pem, -1);
    EVP_PKEY *key = text != NULL ? PEM_read_bio_PrivateKey(text, NULL, NULL, no_password) : NULL;
    X509 *certificate = key != NULL && BIO_reset(text) > 0
                            ? PEM_read_bio_X509(text, NULL, NULL, no_password)
                            : NULL;
    bool is_used = certificate != NULL &&
                   SSL_CTX_use_cert_and_key(context, certificate, key, NULL, true) &&
                   write_hash(certificate, hash);
    X509_free(certificate);
    EVP_PKEY_free(key);
    BIO_free(text);
    ERR_clear_error();
    return is_used || failure_set(failure, NET_ERROR_BAD_ARGUMENT,
                                  "the text is not a private key with its certificate");
}
