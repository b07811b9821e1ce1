#include "proto/secure/secure_channel.h"

#include "proto/protocol.h"

#include <assert.h>

enum { REPLAY_WINDOW = 64 };

static uint64_t nonce_of(Lane lane, uint64_t counter)
{
    return (uint64_t)lane << 56 | counter;
}

Handshake channel_start_handshake(bool is_client, const KeyPair *own_key)
{
    static const uint8_t prologue[] = {'c', 'a', 'r', 'o', 'm'};
    return noise_start(&(HandshakeDef){
        .is_initiator = is_client,
        .own_static = *own_key,
        .own_ephemeral = key_generate(),
        .prologue = {prologue, sizeof prologue},
    });
}

Channel channel_open(Handshake *handshake)
{
    Channel channel = {0};
    noise_split(handshake, &channel.sending_key, &channel.receiving_key);
    return channel;
}

void channel_seal(Channel *channel, Lane lane, Bytes plain, ByteWriter *sealed)
{
    uint64_t counter = channel->sent[lane]++;
    if (lane == LANE_TICK) {
        write_uint(sealed, counter, 2);
    }
    noise_encrypt(&channel->sending_key, nonce_of(lane, counter), (Bytes){0}, plain, sealed);
}

static Unsealed unseal_tick(Channel *channel, Bytes sealed, ByteWriter *plain)
{
    ByteReader reader = {.rest = sealed};
    uint64_t *expected = &channel->expected[LANE_TICK];
    int32_t ahead = (int16_t)(read_uint(&reader, 2) - *expected);
    uint64_t counter = *expected + (uint64_t)ahead;
    if (reader.failed || counter >> 56 != 0 ||
        !noise_decrypt(&channel->receiving_key, nonce_of(LANE_TICK, counter), (Bytes){0},
                       reader.rest, plain)) {
        return UNSEALED_FORGED;
    }
    if (ahead >= 0) {
        channel->recent_ticks =
            (ahead + 1 < REPLAY_WINDOW ? channel->recent_ticks << (ahead + 1) : 0) | 1;
        *expected = counter + 1;
        return UNSEALED_OK;
    }
    int32_t age = -ahead - 1;
    if (age >= REPLAY_WINDOW || (channel->recent_ticks >> age & 1)) {
        return UNSEALED_REPLAYED;
    }
    channel->recent_ticks |= UINT64_C(1) << age;
    return UNSEALED_OK;
}

Unsealed channel_unseal(Channel *channel, Lane lane, Bytes sealed, ByteWriter *plain)
{
    if (lane == LANE_TICK) {
        Unsealed result = unseal_tick(channel, sealed, plain);
        channel->ticks_received += result == UNSEALED_OK;
        return result;
    }
    uint64_t nonce = nonce_of(lane, channel->expected[lane]);
    if (!noise_decrypt(&channel->receiving_key, nonce, (Bytes){0}, sealed, plain)) {
        return UNSEALED_FORGED;
    }
    channel->expected[lane]++;
    return UNSEALED_OK;
}

void channel_send(Channel *channel, Link *link, PeerId peer, Lane lane, Bytes plain)
{
    uint8_t buffer[MAX_MESSAGE_BYTES];
    ByteWriter sealed = BYTE_WRITER(buffer);
    channel_seal(channel, lane, plain, &sealed);
    assert(!sealed.failed);
    link_send(link, peer, lane, written_bytes(&sealed));
}

void channel_send_control(Channel *channel, Link *link, PeerId peer, const pb_msgdesc_t *type,
                          const void *message)
{
    uint8_t buffer[MAX_MESSAGE_BYTES];
    ByteWriter plain = BYTE_WRITER(buffer);
    control_encode(type, message, &plain);
    assert(!plain.failed);
    channel_send(channel, link, peer, LANE_CONTROL, written_bytes(&plain));
}
