/* Bit streams, lowest bit first. Like the byte streams they wrap, they fail by setting a flag. */
#pragma once

#include "base/bytes.h"

typedef struct BitWriter {
    ByteWriter *bytes;
    uint64_t pending;
    uint32_t pending_bits;
} BitWriter;

typedef struct BitReader {
    ByteReader bytes;
    uint64_t pending;
    uint32_t pending_bits;
} BitReader;

static inline uint64_t low_bits(uint64_t value, uint32_t count)
{
    return value & ((UINT64_C(1) << count) - 1);
}

/* The low `count` bits of the value, at most 32. A negative number is written as two's complement.
 */
static inline void write_bits(BitWriter *writer, uint32_t value, uint32_t count)
{
    writer->pending |= low_bits(value, count) << writer->pending_bits;
    for (writer->pending_bits += count; writer->pending_bits >= 8; writer->pending_bits -= 8) {
        write_uint(writer->bytes, writer->pending, 1);
        writer->pending >>= 8;
    }
}

/* Pads the last byte with zeros. */
static inline void write_bits_end(BitWriter *writer)
{
    write_bits(writer, 0, (8 - writer->pending_bits) % 8);
}

static inline uint32_t read_bits(BitReader *reader, uint32_t count)
{
    for (; reader->pending_bits < count; reader->pending_bits += 8) {
        reader->pending |= read_uint(&reader->bytes, 1) << reader->pending_bits;
    }
    uint32_t value = (uint32_t)low_bits(reader->pending, count);
    reader->pending >>= count;
    reader->pending_bits -= count;
    return value;
}

static inline int32_t read_signed_bits(BitReader *reader, uint32_t count)
{
    int32_t sign = 1 << (count - 1);
    return ((int32_t)read_bits(reader, count) ^ sign) - sign;
}

/* Whether nothing but padding is left. */
static inline bool read_bits_to_end(const BitReader *reader)
{
    return read_to_end(&reader->bytes) && reader->pending == 0;
}
