#include "proto/carom/messages.h"

#include "proto/protocol.h"
#include "proto/secure/noise.h"

#include <pb_decode.h>
#include <pb_encode.h>

_Static_assert(ToClient_size + NOISE_TAG_BYTES <= MAX_MESSAGE_BYTES, "too large to seal");
_Static_assert(ToServer_size + NOISE_TAG_BYTES <= MAX_MESSAGE_BYTES, "too large to seal");
_Static_assert(Join_size + NOISE_KEY_BYTES + 2 * NOISE_TAG_BYTES <= MAX_MESSAGE_BYTES,
               "too large for the handshake");

void control_encode(const pb_msgdesc_t *type, const void *message, ByteWriter *writer)
{
    pb_ostream_t stream =
        pb_ostream_from_buffer(writer->data + writer->size, writer->capacity - writer->size);
    writer->failed |= !pb_encode(&stream, type, message);
    writer->size += stream.bytes_written;
}

bool control_decode(const pb_msgdesc_t *type, Bytes bytes, void *message)
{
    pb_istream_t stream = pb_istream_from_buffer(bytes.data, bytes.size);
    return pb_decode(&stream, type, message);
}
