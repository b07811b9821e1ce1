#include "replay/record.h"

#include "base/hash.h"

static const uint8_t signature[] = {0x89, 'C', 'A', 'R', 'O', 'M', '\r', '\n'};
static const uint8_t sync_marker[] = {0xCA, 0x20, 0xF3};

void signature_write(ByteWriter *writer)
{
    write_bytes(writer, signature, sizeof signature);
    write_uint(writer, REPLAY_FORMAT, 2);
}

bool signature_read(ByteReader *reader, uint32_t *format, Error *error)
{
    uint8_t found[sizeof signature];
    read_bytes(reader, found, sizeof found);
    *format = (uint32_t)read_uint(reader, 2);
    if (memcmp(found, signature, sizeof found) != 0) {
        return fail(error, "it is not a Carom replay");
    }
    return *format <= REPLAY_FORMAT ||
           fail(error,
                "it is a replay of format %u, from a newer release; Carom %s reads up to format %d",
                *format, CAROM_VERSION, REPLAY_FORMAT);
}

static uint32_t checksum_of(RecordKind kind, Bytes payload)
{
    return (uint32_t)hash_bytes(payload.data, payload.size, kind);
}

void record_write(ByteWriter *writer, RecordKind kind, Bytes payload)
{
    write_bytes(writer, sync_marker, sizeof sync_marker);
    write_uint(writer, kind, 1);
    write_uint(writer, payload.size, 4);
    write_uint(writer, checksum_of(kind, payload), 4);
    write_bytes(writer, payload.data, payload.size);
}

/* Whether the bytes start with the marker, or with as much of it as fits in them. */
static bool starts_with_marker(Bytes bytes)
{
    return memcmp(bytes.data, sync_marker,
                  bytes.size < sizeof sync_marker ? bytes.size : sizeof sync_marker) == 0;
}

RecordState record_read(ByteReader *reader, RecordKind *kind, Bytes *payload)
{
    ByteReader ahead = *reader;
    read_span(&ahead, sizeof sync_marker);
    *kind = (RecordKind)read_uint(&ahead, 1);
    size_t size = (size_t)read_uint(&ahead, 4);
    uint32_t checksum = (uint32_t)read_uint(&ahead, 4);
    if (!starts_with_marker(reader->rest) || size > MAX_RECORD_BYTES) {
        return RECORD_DAMAGED;
    }
    *payload = read_span(&ahead, size);
    if (ahead.failed || checksum != checksum_of(*kind, *payload)) {
        return ahead.failed ? RECORD_CUT : RECORD_DAMAGED;
    }
    *reader = ahead;
    return RECORD_WHOLE;
}

void record_seek_next(ByteReader *reader)
{
    do {
        read_span(reader, 1);
    } while (reader->rest.size > 0 &&
             (reader->rest.size < sizeof sync_marker || !starts_with_marker(reader->rest)));
}
