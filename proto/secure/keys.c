#include "proto/secure/keys.h"

#include <ctype.h>
#include <sodium.h>
#include <stdlib.h>
#include <string.h>

static const char base32[] = "abcdefghijklmnopqrstuvwxyz234567";

/* Nothing is encrypted without a key, so this is the one place that starts the library. */
static void start_sodium(void)
{
    if (sodium_init() < 0) {
        abort();
    }
}

KeyPair key_generate(void)
{
    start_sodium();
    uint8_t secret[KEY_BYTES];
    randombytes_buf(secret, sizeof secret);
    KeyPair key = key_from_secret(secret);
    sodium_memzero(secret, sizeof secret);
    return key;
}

KeyPair key_from_secret(const uint8_t secret[KEY_BYTES])
{
    start_sodium();
    KeyPair key;
    memcpy(key.secret, secret, sizeof key.secret);
    crypto_scalarmult_base(key.public_key.bytes, key.secret);
    return key;
}

bool key_equal(const PublicKey *a, const PublicKey *b)
{
    return memcmp(a->bytes, b->bytes, KEY_BYTES) == 0;
}

Fingerprint key_fingerprint(const PublicKey *key)
{
    uint8_t hash[crypto_hash_sha256_BYTES];
    crypto_hash_sha256(hash, key->bytes, KEY_BYTES);
    Fingerprint fingerprint = {0};
    for (int i = 0; i < FINGERPRINT_LENGTH; i++) {
        int bit = 5 * i;
        uint32_t two_bytes = (uint32_t)hash[bit / 8] << 8 | hash[bit / 8 + 1];
        fingerprint.text[i] = base32[two_bytes >> (11 - bit % 8) & 31];
    }
    return fingerprint;
}

bool fingerprint_parse(const char *text, Fingerprint *fingerprint)
{
    *fingerprint = (Fingerprint){0};
    if (strlen(text) != FINGERPRINT_LENGTH) {
        return false;
    }
    for (int i = 0; i < FINGERPRINT_LENGTH; i++) {
        fingerprint->text[i] = (char)tolower((unsigned char)text[i]);
    }
    return strspn(fingerprint->text, base32) == FINGERPRINT_LENGTH;
}
