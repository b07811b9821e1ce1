/* Protobuf messages in bounded buffers, by nanopb. `type` is a message's descriptor, such as
 * Join_fields. */
#pragma once

#include "base/bytes.h"

#include <pb_decode.h>
#include <pb_encode.h>

/* Appends the message, or sets `failed` on the writer if it does not fit. */
static inline void protobuf_encode(const pb_msgdesc_t *type, const void *message,
                                   ByteWriter *writer)
{
    pb_ostream_t stream =
        pb_ostream_from_buffer(writer->data + writer->size, writer->capacity - writer->size);
    writer->failed |= !pb_encode(&stream, type, message);
    writer->size += stream.bytes_written;
}

/* False if the bytes are malformed or a field is over its bound. */
static inline bool protobuf_decode(const pb_msgdesc_t *type, Bytes bytes, void *message)
{
    pb_istream_t stream = pb_istream_from_buffer(bytes.data, bytes.size);
    return pb_decode(&stream, type, message);
}
