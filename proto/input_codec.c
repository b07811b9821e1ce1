#include "proto/input_codec.h"

/* The default codec sends the bytes that differ from the input before. One bit says whether any do;
 * then one bit for each group of bytes, and in a group that differs, one bit for each byte. */
enum { GROUP_SIZE = 8, MAX_BITS_AT_ONCE = 32 };

void net_bits_write(NetBits *bits, uint32_t value, uint32_t count)
{
    write_bits(bits, value, count < MAX_BITS_AT_ONCE ? count : MAX_BITS_AT_ONCE);
}

uint32_t net_bits_read(NetBits *bits, uint32_t count)
{
    return read_bits(bits, count < MAX_BITS_AT_ONCE ? count : MAX_BITS_AT_ONCE);
}

static size_t group_end(size_t start, size_t size)
{
    return start + GROUP_SIZE < size ? start + GROUP_SIZE : size;
}

static void write_changed_bytes(NetBits *bits, uint8_t *before, const uint8_t *input, size_t size)
{
    if (!write_flag(bits, memcmp(before, input, size) != 0)) {
        return;
    }
    for (size_t start = 0; start < size; start += GROUP_SIZE) {
        size_t end = group_end(start, size);
        bool differs = size <= GROUP_SIZE ||
                       write_flag(bits, memcmp(before + start, input + start, end - start) != 0);
        for (size_t i = start; differs && i < end; i++) {
            if (write_flag(bits, before[i] != input[i])) {
                write_bits(bits, input[i], 8);
            }
        }
    }
    memcpy(before, input, size);
}

static void read_changed_bytes(NetBits *bits, uint8_t *before, uint8_t *input, size_t size)
{
    bool any_differs = read_flag(bits);
    for (size_t start = 0; any_differs && start < size; start += GROUP_SIZE) {
        bool differs = size <= GROUP_SIZE || read_flag(bits);
        for (size_t i = start; differs && i < group_end(start, size); i++) {
            before[i] = read_flag(bits) ? (uint8_t)read_bits(bits, 8) : before[i];
        }
    }
    memcpy(input, before, size);
}

void input_codec_write(const GameSpec *game, NetBits *bits, CodecMemory *memory, const void *input)
{
    if (game->def.write_input != NULL) {
        game->def.write_input(bits, memory->bytes, input);
    } else {
        write_changed_bytes(bits, memory->bytes, input, game->def.input_size);
    }
}

void input_codec_read(const GameSpec *game, NetBits *bits, CodecMemory *memory, void *input)
{
    if (game->def.read_input == NULL) {
        read_changed_bytes(bits, memory->bytes, input, game->def.input_size);
        return;
    }
    memset(input, 0, game->def.input_size);
    if (!game->def.read_input(bits, memory->bytes, input)) {
        bits->in.failed = true;
    }
}
