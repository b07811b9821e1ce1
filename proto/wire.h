/* The messages of netcode.proto, and the sizes that both ends rely on. */
#pragma once

#include "base/protobuf.h"
#include "proto/secure/secure_channel.h"

#include "netcode.pb.h"

enum {
    /* A snapshot is compressed in blocks of between these many bytes. The last may be shorter. */
    MIN_SNAPSHOT_BLOCK_SIZE = 4 * 1024,
    SNAPSHOT_BLOCK_SIZE = 32 * 1024,
    /* Of all the fragments of one message. */
    MAX_LONG_MESSAGE_SIZE = NET_MAX_SERVER_MESSAGE_SIZE,
};

_Static_assert(WireToClient_size <= MAX_RELIABLE_SIZE, "too large to seal");
_Static_assert(WireToServer_size <= MAX_RELIABLE_SIZE, "too large to seal");
_Static_assert(sizeof(uint32_t) + WireJoin_size + NOISE_KEY_BYTES + NOISE_TAG_BYTES <=
                   MAX_RELIABLE_SIZE,
               "too large for the handshake");

/* Sends a WireToClient or a WireToServer reliably. */
static inline void wire_send(SecureChannel *channel, const pb_msgdesc_t *type, const void *message)
{
    uint8_t buffer[MAX_RELIABLE_SIZE];
    ByteWriter plain = BYTE_WRITER(buffer);
    protobuf_encode(type, message, &plain);
    secure_channel_send(channel, NET_CHANNEL_RELIABLE, written_bytes(&plain));
}

/* The unreliable packets that should have come on this channel so far, and those that have. */
static inline WireReception wire_reception(const SecureChannel *channel)
{
    return (WireReception){channel->expected[NET_CHANNEL_UNRELIABLE], channel->unreliable_received};
}
