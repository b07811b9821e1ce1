#include "proto/secure/keys.h"

#include "proto/common/failure.h"

#include <ctype.h>
#include <sodium.h>
#include <string.h>

static const char base32[] = "abcdefghijklmnopqrstuvwxyz234567";

NetKeyPair net_key_generate(void)
{
    uint8_t secret[NET_KEY_SIZE];
    /* If libsodium cannot start, the key is zeros, which key_check refuses. */
    if (sodium_init() < 0) {
        return (NetKeyPair){0};
    }
    randombytes_buf(secret, sizeof secret);
    NetKeyPair key = net_key_from_secret(secret);
    sodium_memzero(secret, sizeof secret);
    return key;
}

NetKeyPair net_key_from_secret(const uint8_t secret[NET_KEY_SIZE])
{
    NetKeyPair key = {0};
    if (sodium_init() >= 0) {
        memcpy(key.secret, secret, sizeof key.secret);
        crypto_scalarmult_base(key.public_key.bytes, key.secret);
    }
    return key;
}

bool key_check(const NetKeyPair *key, NetFailure *failure)
{
    NetPublicKey derived;
    return (sodium_init() >= 0 && crypto_scalarmult_base(derived.bytes, key->secret) == 0 &&
            key_equal(&derived, &key->public_key)) ||
           failure_set(failure, NET_ERROR_BAD_DEFINITION,
                       "the key is not from net_key_generate or net_key_from_secret; start from "
                       "net_server_def or net_client_def");
}

bool key_equal(const NetPublicKey *a, const NetPublicKey *b)
{
    return memcmp(a->bytes, b->bytes, NET_KEY_SIZE) == 0;
}

NetFingerprint net_key_fingerprint(const NetPublicKey *key)
{
    uint8_t hash[crypto_hash_sha256_BYTES];
    crypto_hash_sha256(hash, key->bytes, NET_KEY_SIZE);
    NetFingerprint fingerprint = {0};
    for (int i = 0; i < NET_FINGERPRINT_LENGTH; i++) {
        int bit = 5 * i;
        uint32_t two_bytes = (uint32_t)hash[bit / 8] << 8 | hash[bit / 8 + 1];
        fingerprint.text[i] = base32[two_bytes >> (11 - bit % 8) & 31];
    }
    return fingerprint;
}

bool net_fingerprint_parse(const char *text, NetFingerprint *fingerprint)
{
    *fingerprint = (NetFingerprint){0};
    if (strlen(text) != NET_FINGERPRINT_LENGTH) {
        return false;
    }
    for (int i = 0; i < NET_FINGERPRINT_LENGTH; i++) {
        fingerprint->text[i] = (char)tolower((unsigned char)text[i]);
    }
    return strspn(fingerprint->text, base32) == NET_FINGERPRINT_LENGTH;
}
