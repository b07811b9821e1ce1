/* Someone on the path of a handshake, and of the first sealed messages. For each, the input has a
 * byte to cut it by and a part to XOR it with. Only an unchanged one may be believed. */
#include "proto/secure/secure_channel.h"
#include "tests/fuzz/fuzz.h"

static uint8_t plain[NET_MAX_PACKET_SIZE];

/* The caller frees its data. */
static ByteWriter tamper(Bytes message, ByteReader *input)
{
    size_t cut = read_uint(input, 1);
    Bytes mask = read_part(input);
    message.size -= cut < message.size ? cut : message.size;
    size_t size = message.size > mask.size ? message.size : mask.size;
    ByteWriter changed = {must_allocate(size, 1), size};
    write_bytes(&changed, message.data, message.size);
    for (size_t i = 0; i < mask.size; i++) {
        changed.data[i] ^= mask.data[i];
    }
    changed.size = size;
    return changed;
}

static bool is_same(const ByteWriter *a, const ByteWriter *b)
{
    return a->size == b->size && memcmp(a->data, b->data, a->size) == 0;
}

static void tamper_with_packets(SecureChannel sender, SecureChannel receiver, ByteReader *input)
{
    for (int i = 0; i < 8 && input->rest.size > 0; i++) {
        uint8_t buffer[NET_MAX_PACKET_SIZE];
        ByteWriter sealed = BYTE_WRITER(buffer);
        NetChannel channel = i % 4 == 0 ? NET_CHANNEL_RELIABLE : NET_CHANNEL_UNRELIABLE;
        secure_channel_seal(&sender, channel, (Bytes){plain, 5}, &sealed);
        ByteWriter changed = tamper(written_bytes(&sealed), input);
        bool is_accepted = secure_channel_unseal(&receiver, channel, written_bytes(&changed),
                                                 &BYTE_WRITER(plain), &(NetDrops){0});
        assert(!is_accepted || is_same(&sealed, &changed));
        free(changed.data);
    }
}

void fuzz_run(Bytes input)
{
    ByteReader reader = {input};
    NetKeyPair key = net_key_generate();
    Handshake ends[2] = {secure_handshake_start(true, &key), secure_handshake_start(false, &key)};
    bool is_unchanged = true;
    for (int i = 0; i < NOISE_MESSAGES; i++) {
        uint8_t buffer[NET_MAX_PACKET_SIZE];
        ByteWriter message = BYTE_WRITER(buffer);
        if (!noise_write(&ends[i % 2], (Bytes){plain, i == 2 ? 20 : 0}, &message)) {
            return;
        }
        ByteWriter changed = tamper(written_bytes(&message), &reader);
        bool is_read = noise_read(&ends[1 - i % 2], written_bytes(&changed), &BYTE_WRITER(plain));
        is_unchanged &= is_same(&message, &changed);
        free(changed.data);
        /* The first has no tag, so a change to it shows in the second. */
        assert(i == 0 || is_read == is_unchanged);
        if (!is_read) {
            return;
        }
    }
    tamper_with_packets(secure_channel_open(&ends[0], NULL, NET_NO_PEER),
                        secure_channel_open(&ends[1], NULL, NET_NO_PEER), &reader);
}

void fuzz_write_seeds(void)
{
    for (int changed = 0; changed < 6; changed++) {
        for (int message = 0; message < 8; message++) {
            write_uint(&seed, 0, 1);
            write_part(&seed, (Bytes){(uint8_t[]){0, message == changed}, 2});
        }
        seed_keep();
    }
}
