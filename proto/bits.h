/* Bit streams, lowest bit first. Like the byte streams that they wrap, they fail by setting a flag.
 */
#pragma once

#include "base/bytes.h"

#include <carom/net.h>

/* Set `out` to write, or `in` to read. */
struct NetBits {
    ByteWriter out;
    ByteReader in;
    uint64_t pending;
    uint32_t pending_bits;
};

static inline uint64_t low_bits(uint64_t value, uint32_t count)
{
    return value & ((UINT64_C(1) << count) - 1);
}

/* Writes the low `count` bits, at most 32. A negative number is written as two's complement. */
static inline void write_bits(NetBits *bits, uint32_t value, uint32_t count)
{
    bits->pending |= low_bits(value, count) << bits->pending_bits;
    for (bits->pending_bits += count; bits->pending_bits >= 8; bits->pending_bits -= 8) {
        write_uint(&bits->out, bits->pending, 1);
        bits->pending >>= 8;
    }
}

/* Returns the flag, so that what depends on it can follow in an `if`. */
static inline bool write_flag(NetBits *bits, bool flag)
{
    write_bits(bits, flag, 1);
    return flag;
}

/* Pads the last byte with zeros. */
static inline void write_bits_end(NetBits *bits)
{
    write_bits(bits, 0, (8 - bits->pending_bits) % 8);
}

static inline uint32_t read_bits(NetBits *bits, uint32_t count)
{
    for (; bits->pending_bits < count; bits->pending_bits += 8) {
        bits->pending |= read_uint(&bits->in, 1) << bits->pending_bits;
    }
    uint32_t value = (uint32_t)low_bits(bits->pending, count);
    bits->pending >>= count;
    bits->pending_bits -= count;
    return value;
}

static inline bool read_flag(NetBits *bits)
{
    return read_bits(bits, 1) != 0;
}

static inline int32_t read_signed_bits(NetBits *bits, uint32_t count)
{
    int32_t sign = 1 << (count - 1);
    return ((int32_t)read_bits(bits, count) ^ sign) - sign;
}

/* Whether nothing but padding is left. */
static inline bool read_bits_to_end(const NetBits *bits)
{
    return read_to_end(&bits->in) && bits->pending == 0;
}
