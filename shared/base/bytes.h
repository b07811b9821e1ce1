/* Reading and writing little-endian fields in a bounded buffer.
 *
 * Running past the end sets `failed` and yields zeros, so a parser checks once, when it is done. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

/* A borrowed run of bytes. */
typedef struct Bytes {
    const uint8_t *data;
    size_t size;
} Bytes;

typedef struct ByteWriter {
    uint8_t *data;
    size_t capacity;
    size_t size;
    bool failed;
} ByteWriter;

typedef struct ByteReader {
    Bytes rest;
    bool failed;
} ByteReader;

#define BYTE_WRITER(array) ((ByteWriter){.data = (array), .capacity = sizeof(array)})

static inline Bytes written_bytes(const ByteWriter *writer)
{
    return (Bytes){writer->data, writer->size};
}

/* Room for the caller to fill, or NULL. */
static inline uint8_t *write_room(ByteWriter *writer, size_t size)
{
    if (writer->failed || size > writer->capacity - writer->size) {
        writer->failed = true;
        return NULL;
    }
    writer->size += size;
    return writer->data + writer->size - size;
}

static inline void write_bytes(ByteWriter *writer, const void *data, size_t size)
{
    uint8_t *room = write_room(writer, size);
    if (room != NULL && size > 0) {
        memcpy(room, data, size);
    }
}

/* The low `size` bytes of the value. */
static inline void write_uint(ByteWriter *writer, uint64_t value, size_t size)
{
    write_bytes(writer, &value, size);
}

static inline void write_float(ByteWriter *writer, float value)
{
    write_bytes(writer, &value, sizeof value);
}

/* A length byte, then the text without its NUL. */
static inline void write_text(ByteWriter *writer, const char *text)
{
    size_t length = strlen(text);
    writer->failed |= length > UINT8_MAX;
    write_uint(writer, length, 1);
    write_bytes(writer, text, length);
}

/* Seven bits a byte, lowest first; the top bit says that more follow. */
static inline void write_varint(ByteWriter *writer, uint32_t value)
{
    for (; value >= 0x80; value >>= 7) {
        write_uint(writer, value | 0x80, 1);
    }
    write_uint(writer, value, 1);
}

static inline Bytes read_span(ByteReader *reader, size_t size)
{
    if (reader->failed || size > reader->rest.size) {
        reader->failed = true;
        return (Bytes){0};
    }
    Bytes span = {reader->rest.data, size};
    if (size > 0) {
        reader->rest = (Bytes){span.data + size, reader->rest.size - size};
    }
    return span;
}

static inline void read_bytes(ByteReader *reader, void *out, size_t size)
{
    Bytes span = read_span(reader, size);
    if (span.size > 0) {
        memcpy(out, span.data, size);
    } else {
        memset(out, 0, size);
    }
}

static inline uint64_t read_uint(ByteReader *reader, size_t size)
{
    uint64_t value = 0;
    read_bytes(reader, &value, size);
    return value;
}

static inline uint32_t read_varint(ByteReader *reader)
{
    uint32_t value = 0;
    for (uint32_t shift = 0; shift < 32; shift += 7) {
        uint32_t byte = (uint32_t)read_uint(reader, 1);
        value |= (byte & 0x7F) << shift;
        if (byte < 0x80) {
            return value;
        }
    }
    reader->failed = true;
    return 0;
}

static inline float read_float(ByteReader *reader)
{
    float value = 0;
    read_bytes(reader, &value, sizeof value);
    return value;
}

static inline void read_text(ByteReader *reader, char *out, size_t capacity)
{
    size_t length = (size_t)read_uint(reader, 1);
    reader->failed |= length >= capacity;
    memset(out, 0, capacity);
    if (!reader->failed) {
        read_bytes(reader, out, length);
    }
}

/* Whether everything was read, and no more. */
static inline bool read_to_end(const ByteReader *reader)
{
    return !reader->failed && reader->rest.size == 0;
}
