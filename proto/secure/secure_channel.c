#include "proto/secure/secure_channel.h"

#include "proto/transport/transport.h"

enum { REPLAY_WINDOW = 64 };

static uint64_t nonce_of(NetChannel kind, uint64_t counter)
{
    return (uint64_t)kind << 56 | counter;
}

Handshake secure_handshake_start(bool is_client, const NetKeyPair *own_key)
{
    static const uint8_t prologue[] = {'c', 'a', 'r', 'o', 'm'};
    return noise_start(&(HandshakeDef){
        .is_initiator = is_client,
        .own_static = *own_key,
        .own_ephemeral = net_key_generate(),
        .prologue = {prologue, sizeof prologue},
    });
}

SecureChannel secure_channel_open(Handshake *handshake, NetTransport *transport, NetPeer peer)
{
    SecureChannel channel = {transport, peer};
    noise_split(handshake, &channel.sending_key, &channel.receiving_key);
    return channel;
}

void secure_channel_seal(SecureChannel *channel, NetChannel kind, Bytes plain, ByteWriter *sealed)
{
    uint64_t counter = channel->sent[kind]++;
    if (kind == NET_CHANNEL_UNRELIABLE) {
        write_uint(sealed, counter, 2);
    }
    noise_encrypt(&channel->sending_key, nonce_of(kind, counter), (Bytes){0}, plain, sealed);
}

void secure_channel_send(SecureChannel *channel, NetChannel kind, Bytes plain)
{
    uint8_t buffer[NET_MAX_PACKET_SIZE];
    ByteWriter sealed = BYTE_WRITER(buffer);
    if (!channel->is_broken) {
        secure_channel_seal(channel, kind, plain, &sealed);
        channel->is_broken =
            !transport_send(channel->transport, channel->peer, kind, written_bytes(&sealed)) &&
            kind == NET_CHANNEL_RELIABLE;
    }
}

/* Notes an authentic packet that is `ahead` of the next one expected. False for a replay. */
static bool note_counter(SecureChannel *channel, int32_t ahead)
{
    uint64_t *recent = &channel->recent_unreliable;
    if (ahead >= 0) {
        *recent = (ahead + 1 < REPLAY_WINDOW ? *recent << (ahead + 1) : 0) | 1;
        channel->expected[NET_CHANNEL_UNRELIABLE] += (uint64_t)ahead + 1;
        return true;
    }
    int32_t age = -ahead - 1;
    if (age >= REPLAY_WINDOW || (*recent >> age & 1)) {
        return false;
    }
    *recent |= UINT64_C(1) << age;
    return true;
}

bool secure_channel_unseal(SecureChannel *channel, NetChannel kind, Bytes sealed, ByteWriter *plain,
                           NetDrops *drops)
{
    ByteReader reader = {.rest = sealed};
    uint64_t expected = channel->expected[kind];
    int32_t ahead = kind == NET_CHANNEL_RELIABLE ? 0 : (int16_t)(read_uint(&reader, 2) - expected);
    uint64_t counter = expected + (uint64_t)ahead;
    if (reader.failed || counter >> 56 != 0 ||
        !noise_decrypt(&channel->receiving_key, nonce_of(kind, counter), (Bytes){0}, reader.rest,
                       plain)) {
        drops->forged++;
        return false;
    }
    if (kind == NET_CHANNEL_RELIABLE) {
        channel->expected[kind]++;
        return true;
    }
    bool is_new = note_counter(channel, ahead);
    channel->unreliable_received += is_new;
    drops->replayed += !is_new;
    return is_new;
}

uint64_t net_drops_total(const NetDrops *drops)
{
    return drops->junk + drops->bad_cookies + drops->forged + drops->replayed + drops->malformed +
           drops->out_of_window + drops->over_rate;
}
