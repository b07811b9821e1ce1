#include "proto/transport/web/stun.h"

#include <openssl/hmac.h>
#include <zlib.h>

enum {
    HEADER_SIZE = 20,
    ATTRIBUTE_HEADER_SIZE = 4,
    COOKIE_OFFSET = 4, /* the cookie, and after it the transaction's id, fill the header */
    MAGIC_COOKIE = 0x2112A442,
    BINDING_REQUEST = 0x0001,
    BINDING_SUCCESS = 0x0101,
    USERNAME = 0x0006,
    MESSAGE_INTEGRITY = 0x0008,
    XOR_MAPPED_ADDRESS = 0x0020,
    FINGERPRINT = 0x8028,
    INTEGRITY_SIZE = 20,
    FINGERPRINT_MASK = 0x5354554E,
};

static uint32_t read_big_endian(ByteReader *reader, size_t size)
{
    uint32_t value = 0;
    while (size-- > 0) {
        value = value << 8 | (uint32_t)read_uint(reader, 1);
    }
    return value;
}

static void write_big_endian(ByteWriter *writer, size_t value, size_t size)
{
    while (size-- > 0) {
        write_uint(writer, value >> (8 * size), 1);
    }
}

bool stun_is_plausible(Bytes datagram)
{
    ByteReader reader = {.rest = datagram};
    return datagram.size >= HEADER_SIZE && read_big_endian(&reader, 4) >> 30 == 0 &&
           read_big_endian(&reader, 4) == MAGIC_COOKIE;
}

/* Starts an attribute, and makes the header's length reach to its end. Returns what came before. */
static Bytes begin_attribute(ByteWriter *message, uint32_t type, size_t size)
{
    Bytes before = written_bytes(message);
    write_big_endian(message, type, 2);
    write_big_endian(message, size, 2);
    write_big_endian(&(ByteWriter){message->data + 2, 2}, message->size + size - HEADER_SIZE, 2);
    return before;
}

void stun_seal(ByteWriter *message)
{
    uint8_t digest[INTEGRITY_SIZE] = {0};
    Bytes covered = begin_attribute(message, MESSAGE_INTEGRITY, sizeof digest);
    message->failed |= HMAC(EVP_sha1(), ICE_PASSWORD, (int)strlen(ICE_PASSWORD), covered.data,
                            covered.size, digest, NULL) == NULL;
    write_bytes(message, digest, sizeof digest);
    covered = begin_attribute(message, FINGERPRINT, 4);
    write_big_endian(message, crc32(0, covered.data, (uInt)covered.size) ^ FINGERPRINT_MASK, 4);
}

/* Whether the request ends as stun_seal would end its first `size` bytes. */
static bool is_sealed(Bytes request, size_t size)
{
    uint8_t buffer[MAX_STUN_SIZE];
    ByteWriter expected = BYTE_WRITER(buffer);
    write_bytes(&expected, request.data, size);
    stun_seal(&expected);
    return !expected.failed && expected.size == request.size &&
           memcmp(expected.data, request.data, request.size) == 0;
}

static bool is_valid_request(Bytes request)
{
    static const char prefix[] = ICE_UFRAG ":";
    ByteReader reader = {.rest = request};
    if (!stun_is_plausible(request) || request.size > MAX_STUN_SIZE ||
        read_big_endian(&reader, 2) != BINDING_REQUEST) {
        return false;
    }
    read_span(&reader, HEADER_SIZE - 2);
    bool is_for_us = false;
    while (!reader.failed) {
        size_t offset = request.size - reader.rest.size;
        uint32_t type = read_big_endian(&reader, 2);
        Bytes value = read_span(&reader, read_big_endian(&reader, 2));
        read_span(&reader, -value.size % 4);
        if (type == MESSAGE_INTEGRITY) {
            return is_for_us && is_sealed(request, offset);
        }
        is_for_us |= type == USERNAME && value.size >= strlen(prefix) &&
                     memcmp(value.data, prefix, strlen(prefix)) == 0;
    }
    return false;
}

bool stun_answer(Bytes request, NetAddress from, ByteWriter *response)
{
    if (!is_valid_request(request)) {
        return false;
    }
    const uint8_t *mask = request.data + COOKIE_OFFSET;
    bool is_ipv6 = from.family == NET_FAMILY_IPV6;
    size_t host_size = is_ipv6 ? 16 : 4;
    write_big_endian(response, (uint32_t)BINDING_SUCCESS << 16, COOKIE_OFFSET);
    write_bytes(response, mask, HEADER_SIZE - COOKIE_OFFSET);
    begin_attribute(response, XOR_MAPPED_ADDRESS, ATTRIBUTE_HEADER_SIZE + host_size);
    write_big_endian(response, is_ipv6 ? 2 : 1, 2);
    write_big_endian(response, from.port ^ MAGIC_COOKIE >> 16, 2);
    for (size_t i = 0; i < host_size; i++) {
        write_uint(response, from.host[i] ^ mask[i], 1);
    }
    stun_seal(response);
    return !response->failed && response->size <= request.size;
}
