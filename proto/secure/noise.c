#include "proto/secure/noise.h"

#include <sodium.h>

typedef enum Token { END, E, S, EE, ES, SE } Token;

static const Token pattern[NOISE_MESSAGES][5] = {{E}, {E, EE, S, ES}, {S, SE}};
static const char protocol_name[] = "Noise_XX_25519_ChaChaPoly_SHA256";
_Static_assert(sizeof protocol_name - 1 == NOISE_HASH_BYTES, "the name is its own first hash");

typedef struct Nonce {
    uint8_t bytes[crypto_aead_chacha20poly1305_ietf_NPUBBYTES];
} Nonce;

static Nonce nonce_for(uint64_t counter)
{
    Nonce nonce = {0};
    memcpy(nonce.bytes + 4, &counter, sizeof counter);
    return nonce;
}

bool noise_encrypt(const CipherKey *key, uint64_t nonce, Bytes associated, Bytes plain,
                   ByteWriter *out)
{
    uint8_t *room = write_room(out, plain.size + NOISE_TAG_BYTES);
    return room != NULL && crypto_aead_chacha20poly1305_ietf_encrypt(
                               room, NULL, plain.data, plain.size, associated.data, associated.size,
                               NULL, nonce_for(nonce).bytes, key->bytes) == 0;
}

bool noise_decrypt(const CipherKey *key, uint64_t nonce, Bytes associated, Bytes sealed,
                   ByteWriter *out)
{
    if (sealed.size < NOISE_TAG_BYTES) {
        return false;
    }
    uint8_t *room = write_room(out, sealed.size - NOISE_TAG_BYTES);
    return room != NULL && crypto_aead_chacha20poly1305_ietf_decrypt(
                               room, NULL, NULL, sealed.data, sealed.size, associated.data,
                               associated.size, nonce_for(nonce).bytes, key->bytes) == 0;
}

static void hmac(uint8_t out[NOISE_HASH_BYTES], const uint8_t key[NOISE_HASH_BYTES], Bytes data)
{
    crypto_auth_hmacsha256(out, data.data, data.size, key);
}

/* HKDF with two outputs. `first` may be the chaining key itself. */
static void derive(const uint8_t chaining_key[NOISE_HASH_BYTES], Bytes material,
                   uint8_t first[NOISE_HASH_BYTES], uint8_t second[NOISE_HASH_BYTES])
{
    uint8_t key[NOISE_HASH_BYTES];
    uint8_t block[NOISE_HASH_BYTES + 1] = {1};
    hmac(key, chaining_key, material);
    hmac(first, key, (Bytes){block, 1});
    memcpy(block, first, NOISE_HASH_BYTES);
    block[NOISE_HASH_BYTES] = 2;
    hmac(second, key, (Bytes){block, sizeof block});
    sodium_memzero(key, sizeof key);
    sodium_memzero(block, sizeof block);
}

static void mix_hash(Handshake *h, Bytes data)
{
    crypto_hash_sha256_state state;
    crypto_hash_sha256_init(&state);
    crypto_hash_sha256_update(&state, h->hash, sizeof h->hash);
    crypto_hash_sha256_update(&state, data.data, data.size);
    crypto_hash_sha256_final(&state, h->hash);
}

static bool mix_agreement(Handshake *h, Token token)
{
    /* A token's first letter is the initiator's key and its second the responder's. */
    bool own_is_static = token == (h->is_initiator ? SE : ES);
    bool remote_is_static = token == (h->is_initiator ? ES : SE);
    const NetKeyPair *own = own_is_static ? &h->own_static : &h->own_ephemeral;
    const NetPublicKey *remote = remote_is_static ? &h->remote_static : &h->remote_ephemeral;
    uint8_t shared[crypto_scalarmult_BYTES];
    if (crypto_scalarmult(shared, own->secret, remote->bytes) != 0) {
        return false;
    }
    derive(h->chaining_key, (Bytes){shared, sizeof shared}, h->chaining_key, h->key.bytes);
    sodium_memzero(shared, sizeof shared);
    h->has_key = true;
    h->nonce = 0;
    return true;
}

static bool encrypt_and_hash(Handshake *h, Bytes plain, ByteWriter *out)
{
    size_t start = out->size;
    if (h->has_key) {
        noise_encrypt(&h->key, h->nonce++, (Bytes){h->hash, sizeof h->hash}, plain, out);
    } else {
        write_bytes(out, plain.data, plain.size);
    }
    mix_hash(h, (Bytes){out->data + start, out->size - start});
    return !out->failed;
}

static bool decrypt_and_hash(Handshake *h, Bytes sealed, ByteWriter *out)
{
    if (!h->has_key) {
        write_bytes(out, sealed.data, sealed.size);
    } else if (!noise_decrypt(&h->key, h->nonce++, (Bytes){h->hash, sizeof h->hash}, sealed, out)) {
        return false;
    }
    mix_hash(h, sealed);
    return !out->failed;
}

static Bytes key_bytes(const NetPublicKey *key)
{
    return (Bytes){key->bytes, NET_KEY_SIZE};
}

static bool write_token(Handshake *h, Token token, ByteWriter *message)
{
    if (token == E) {
        write_bytes(message, h->own_ephemeral.public_key.bytes, NET_KEY_SIZE);
        mix_hash(h, key_bytes(&h->own_ephemeral.public_key));
        return true;
    }
    return token == S ? encrypt_and_hash(h, key_bytes(&h->own_static.public_key), message)
                      : mix_agreement(h, token);
}

static bool read_token(Handshake *h, Token token, ByteReader *message)
{
    if (token == E) {
        read_bytes(message, h->remote_ephemeral.bytes, NET_KEY_SIZE);
        mix_hash(h, key_bytes(&h->remote_ephemeral));
        return !message->failed;
    }
    return token == S ? decrypt_and_hash(h, read_span(message, NET_KEY_SIZE + NOISE_TAG_BYTES),
                                         &BYTE_WRITER(h->remote_static.bytes))
                      : mix_agreement(h, token);
}

Handshake noise_start(const HandshakeDef *def)
{
    Handshake h = {
        .is_initiator = def->is_initiator,
        .own_static = def->own_static,
        .own_ephemeral = def->own_ephemeral,
    };
    memcpy(h.hash, protocol_name, sizeof h.hash);
    memcpy(h.chaining_key, protocol_name, sizeof h.chaining_key);
    mix_hash(&h, def->prologue);
    return h;
}

static bool is_turn(const Handshake *h, bool to_write)
{
    bool initiator_writes = h->messages_done % 2 == 0;
    return h->messages_done < NOISE_MESSAGES && (initiator_writes == h->is_initiator) == to_write;
}

/* Adopts the copy on which a message was tried, if that went well. */
static bool conclude(Handshake *handshake, Handshake *tried, bool succeeded)
{
    if (succeeded) {
        *handshake = *tried;
        handshake->messages_done++;
    }
    sodium_memzero(tried, sizeof *tried);
    return succeeded;
}

bool noise_write(Handshake *handshake, Bytes payload, ByteWriter *message)
{
    Handshake h = *handshake;
    bool ok = is_turn(&h, true);
    for (int i = 0; ok && pattern[h.messages_done][i] != END; i++) {
        ok = write_token(&h, pattern[h.messages_done][i], message);
    }
    return conclude(handshake, &h, ok && encrypt_and_hash(&h, payload, message));
}

bool noise_read(Handshake *handshake, Bytes message, ByteWriter *payload)
{
    Handshake h = *handshake;
    ByteReader reader = {.rest = message};
    bool ok = is_turn(&h, false);
    for (int i = 0; ok && pattern[h.messages_done][i] != END; i++) {
        ok = read_token(&h, pattern[h.messages_done][i], &reader);
    }
    return conclude(handshake, &h, ok && decrypt_and_hash(&h, reader.rest, payload));
}

void noise_split(Handshake *handshake, CipherKey *sending, CipherKey *receiving)
{
    CipherKey *initiators = handshake->is_initiator ? sending : receiving;
    CipherKey *responders = handshake->is_initiator ? receiving : sending;
    derive(handshake->chaining_key, (Bytes){handshake->hash, 0}, initiators->bytes,
           responders->bytes);
    sodium_memzero(&handshake->own_static, sizeof handshake->own_static);
    sodium_memzero(&handshake->own_ephemeral, sizeof handshake->own_ephemeral);
    sodium_memzero(handshake->chaining_key, sizeof handshake->chaining_key);
    sodium_memzero(&handshake->key, sizeof handshake->key);
}
