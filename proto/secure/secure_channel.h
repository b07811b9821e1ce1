/* The sealed channel that follows the handshake. There is no other way to send to a peer.
 *
 * A nonce is the lane in the top byte and a counter below it. The control lane is reliable, so its
 * counter is implied. A tick packet starts with the low 16 bits of its own. */
#pragma once

#include "proto/carom/messages.h"
#include "proto/secure/noise.h"
#include "proto/transport/transport.h"

typedef struct Channel {
    CipherKey sending_key, receiving_key;
    uint64_t sent[LANE_COUNT];
    uint64_t expected[LANE_COUNT]; /* one past the highest counter received */
    uint64_t ticks_received;       /* so the rest of those expected were lost */
    uint64_t recent_ticks;         /* bit n: the counter `expected - 1 - n` was received */
} Channel;

typedef enum Unsealed { UNSEALED_OK, UNSEALED_FORGED, UNSEALED_REPLAYED } Unsealed;

/* Carom's handshake, with a fresh ephemeral key. */
Handshake channel_start_handshake(bool is_client, const KeyPair *own_key);

/* From a finished handshake. */
Channel channel_open(Handshake *handshake);

void channel_seal(Channel *channel, Lane lane, Bytes plain, ByteWriter *sealed);

/* Unless it returns UNSEALED_OK, the channel is unchanged and `plain` is not to be read. */
Unsealed channel_unseal(Channel *channel, Lane lane, Bytes sealed, ByteWriter *plain);

static inline Reception channel_reception(const Channel *channel)
{
    return (Reception){channel->expected[LANE_TICK], channel->ticks_received};
}

/* Seal, then send. */
void channel_send(Channel *channel, Link *link, PeerId peer, Lane lane, Bytes plain);
void channel_send_control(Channel *channel, Link *link, PeerId peer, const pb_msgdesc_t *type,
                          const void *message);
