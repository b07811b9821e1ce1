#include "server/fleet/envelope.h"

#include "base/memory.h"

#include <sodium.h>

/* An envelope is its format, the sender's key, a nonce, a tag, and then the sealed contents. */
enum {
    FORMAT = 1,
    SENDER_AT = 1,
    NONCE_AT = SENDER_AT + NET_KEY_SIZE,
    TAG_AT = NONCE_AT + crypto_secretbox_NONCEBYTES,
    CONTENTS_AT = TAG_AT + crypto_secretbox_MACBYTES,
};

static void derive_ticket_key(PairKeys *keys, const uint8_t from_front[crypto_kdf_KEYBYTES])
{
    crypto_kdf_derive_from_key(keys->tickets.bytes, sizeof keys->tickets.bytes, 1, "c-ticket",
                               from_front);
}

bool pair_keys_of_front(PairKeys *keys, const NetKeyPair *front, const NetPublicKey *game_server)
{
    *keys = (PairKeys){front->public_key};
    bool is_agreed =
        crypto_kx_server_session_keys(keys->receiving, keys->sending, front->public_key.bytes,
                                      front->secret, game_server->bytes) == 0;
    derive_ticket_key(keys, keys->sending);
    return is_agreed;
}

bool pair_keys_of_game_server(PairKeys *keys, const NetKeyPair *game_server,
                              const NetPublicKey *front)
{
    *keys = (PairKeys){game_server->public_key};
    bool is_agreed =
        crypto_kx_client_session_keys(keys->receiving, keys->sending, game_server->public_key.bytes,
                                      game_server->secret, front->bytes) == 0;
    derive_ticket_key(keys, keys->receiving);
    return is_agreed;
}

MessageList envelope_seal(const PairKeys *keys, Bytes plain)
{
    size_t size = CONTENTS_AT + plain.size;
    uint8_t *sealed = must_allocate(size, 1);
    sealed[0] = FORMAT;
    memcpy(sealed + SENDER_AT, keys->own.bytes, NET_KEY_SIZE);
    randombytes_buf(sealed + NONCE_AT, crypto_secretbox_NONCEBYTES);
    crypto_secretbox_detached(sealed + CONTENTS_AT, sealed + TAG_AT, plain.data, plain.size,
                              sealed + NONCE_AT, keys->sending);
    return (MessageList){sealed, size, size};
}

bool envelope_sender(Bytes envelope, NetPublicKey *sender)
{
    if (envelope.size < CONTENTS_AT || envelope.data[0] != FORMAT) {
        return false;
    }
    memcpy(sender->bytes, envelope.data + SENDER_AT, NET_KEY_SIZE);
    return true;
}

bool envelope_open(const PairKeys *keys, uint8_t *envelope, size_t size, Bytes *plain)
{
    if (!envelope_sender((Bytes){envelope, size}, &(NetPublicKey){0})) {
        return false;
    }
    uint8_t *contents = envelope + CONTENTS_AT;
    *plain = (Bytes){contents, size - CONTENTS_AT};
    return crypto_secretbox_open_detached(contents, contents, envelope + TAG_AT, plain->size,
                                          envelope + NONCE_AT, keys->receiving) == 0;
}
