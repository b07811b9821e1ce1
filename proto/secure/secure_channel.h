/* The encrypted channel that follows the handshake. There is no other way to send to a peer.
 *
 * A nonce is the NetChannel in the top byte and a counter below it. On the reliable channel the
 * counter is implied. An unreliable packet starts with the low 16 bits of its own. */
#pragma once

#include "proto/secure/noise.h"

/* The most that a packet holds before it is sealed. */
enum {
    MAX_RELIABLE_SIZE = NET_MAX_PACKET_SIZE - NOISE_TAG_BYTES,
    MAX_UNRELIABLE_SIZE = MAX_RELIABLE_SIZE - 2,
};

/* The arrays are by NetChannel. */
typedef struct SecureChannel {
    NetTransport *transport;
    NetPeer peer;
    CipherKey sending_key, receiving_key;
    uint64_t sent[2];
    uint64_t expected[2];         /* one past the highest counter received */
    uint64_t unreliable_received; /* so the rest of those expected were lost */
    uint64_t recent_unreliable;   /* bit n: the counter `expected - 1 - n` was received */
    /* A reliable packet could not be sent for want of memory, so nothing more is. */
    bool is_broken;
} SecureChannel;

/* The library's handshake, with a fresh ephemeral key. */
Handshake secure_handshake_start(bool is_client, const NetKeyPair *own_key);

/* From a finished handshake. */
SecureChannel secure_channel_open(Handshake *handshake, NetTransport *transport, NetPeer peer);

void secure_channel_seal(SecureChannel *channel, NetChannel kind, Bytes plain, ByteWriter *sealed);

/* Seals a packet that is within the sizes above, and sends it. */
void secure_channel_send(SecureChannel *channel, NetChannel kind, Bytes plain);

/* If the packet is forged or replayed, this counts it in `drops` and returns false. The channel is
 * then unchanged, and `plain` is not to be read. */
bool secure_channel_unseal(SecureChannel *channel, NetChannel kind, Bytes sealed, ByteWriter *plain,
                           NetDrops *drops);
