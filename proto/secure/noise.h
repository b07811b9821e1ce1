/* The handshake Noise_XX_25519_ChaChaPoly_SHA256, on libsodium's primitives.
 *
 *     -> e
 *     <- e, ee, s, es
 *     -> s, se
 *
 * The initiator knows the responder's key after the second message, so it can judge that key before
 * it says anything. A call that fails leaves the handshake as it was. */
#pragma once

#include "base/bytes.h"

#include <carom/net.h>

enum { NOISE_KEY_BYTES = 32, NOISE_HASH_BYTES = 32, NOISE_TAG_BYTES = 16, NOISE_MESSAGES = 3 };

typedef struct CipherKey {
    uint8_t bytes[NOISE_KEY_BYTES];
} CipherKey;

typedef struct Handshake {
    bool is_initiator;
    int messages_done;
    NetKeyPair own_static, own_ephemeral;
    NetPublicKey remote_static, remote_ephemeral;
    uint8_t chaining_key[NOISE_HASH_BYTES];
    uint8_t hash[NOISE_HASH_BYTES];
    CipherKey key;
    bool has_key;
    uint64_t nonce;
} Handshake;

typedef struct HandshakeDef {
    bool is_initiator;
    NetKeyPair own_static;
    NetKeyPair own_ephemeral; /* never used before */
    Bytes prologue;
} HandshakeDef;

Handshake noise_start(const HandshakeDef *def);

/* The next message in the pattern. They fail out of turn, on a forged message and on a weak key. */
bool noise_write(Handshake *handshake, Bytes payload, ByteWriter *message);
bool noise_read(Handshake *handshake, Bytes message, ByteWriter *payload);

/* After the last message: gives the keys for the two directions, and wipes the secrets. */
void noise_split(Handshake *handshake, CipherKey *sending, CipherKey *receiving);

/* ChaCha20-Poly1305 as Noise uses it. Both append to `out`. */
bool noise_encrypt(const CipherKey *key, uint64_t nonce, Bytes associated, Bytes plain,
                   ByteWriter *out);
bool noise_decrypt(const CipherKey *key, uint64_t nonce, Bytes associated, Bytes sealed,
                   ByteWriter *out);
