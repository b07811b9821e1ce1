/* Long-term X25519 keys, which are a server's and a player's identity, and their fingerprints. */
#pragma once

#include "base/text.h"

enum { KEY_BYTES = 32, FINGERPRINT_LENGTH = 24 };

typedef struct PublicKey {
    uint8_t bytes[KEY_BYTES];
} PublicKey;

typedef struct KeyPair {
    PublicKey public_key;
    uint8_t secret[KEY_BYTES];
} KeyPair;

/* The first 120 bits of a public key's SHA-256 in small-letter base32, or empty for none. */
typedef struct Fingerprint {
    char text[FINGERPRINT_LENGTH + 1];
} Fingerprint;

KeyPair key_generate(void);
KeyPair key_from_secret(const uint8_t secret[KEY_BYTES]);
bool key_equal(const PublicKey *a, const PublicKey *b);

Fingerprint key_fingerprint(const PublicKey *key);

/* Accepts either letter case. */
bool fingerprint_parse(const char *text, Fingerprint *fingerprint);
