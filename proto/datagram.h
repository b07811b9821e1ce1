/* How a datagram that belongs to no connection starts. */
#pragma once

#include "base/bytes.h"

typedef enum DatagramKind {
    DATAGRAM_QUERY = '?',
    DATAGRAM_QUERY_REPLY = '!',
    DATAGRAM_HELLO = '>',
    DATAGRAM_HELLO_REPLY = '<',
} DatagramKind;

enum { DATAGRAM_MAGIC_BYTES = 8 };

static inline void datagram_write_magic(ByteWriter *writer, DatagramKind kind)
{
    /* To ENet the first two bytes mean a compressed datagram for no peer, which it never sends. */
    const uint8_t magic[DATAGRAM_MAGIC_BYTES] = {0xFF, 0xFF, 'C', 'A',
                                                 'R',  'O',  'M', (uint8_t)kind};
    write_bytes(writer, magic, sizeof magic);
}

/* Whether the datagram is of this kind. */
static inline bool datagram_read_magic(ByteReader *reader, DatagramKind kind)
{
    uint8_t expected[DATAGRAM_MAGIC_BYTES];
    uint8_t found[DATAGRAM_MAGIC_BYTES];
    datagram_write_magic(&BYTE_WRITER(expected), kind);
    read_bytes(reader, found, sizeof found);
    return memcmp(found, expected, sizeof found) == 0;
}
