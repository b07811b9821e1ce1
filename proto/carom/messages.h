/* Control messages and stored records: protobuf, with every field bounded and nothing allocated. */
#pragma once

#include "base/bytes.h"

#include "carom.pb.h"
#include "stored.pb.h"

/* `type` is the message's descriptor, such as Join_fields. A control message always fits in a
 * writer of MAX_MESSAGE_BYTES. */
void control_encode(const pb_msgdesc_t *type, const void *message, ByteWriter *writer);

/* False if the bytes are malformed or a field is over its bound. */
bool control_decode(const pb_msgdesc_t *type, Bytes bytes, void *message);
