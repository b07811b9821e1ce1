#include "server/fleet/message_list.h"

#include "base/memory.h"
#include "proto/carom/messages.h"

enum { MAX_MESSAGE_BYTES = 4096 };

_Static_assert(ToFront_size <= MAX_MESSAGE_BYTES && FromFront_size <= MAX_MESSAGE_BYTES,
               "each message must fit");

void message_list_add_bytes(MessageList *list, Bytes bytes)
{
    if (bytes.size == 0) {
        return;
    }
    if (list->size + bytes.size > list->capacity) {
        list->capacity = 2 * list->size + bytes.size;
        list->data = must_have(realloc(list->data, list->capacity));
    }
    memcpy(list->data + list->size, bytes.data, bytes.size);
    list->size += bytes.size;
}

void message_list_add(MessageList *list, const pb_msgdesc_t *type, const void *message)
{
    uint8_t buffer[MAX_MESSAGE_BYTES];
    uint8_t prefix[sizeof(uint32_t)];
    ByteWriter body = BYTE_WRITER(buffer);
    ByteWriter length = BYTE_WRITER(prefix);
    protobuf_encode(type, message, &body);
    write_varint(&length, (uint32_t)body.size);
    message_list_add_bytes(list, written_bytes(&length));
    message_list_add_bytes(list, written_bytes(&body));
}

bool message_list_read(ByteReader *reader, const pb_msgdesc_t *type, void *message)
{
    if (reader->failed || reader->rest.size == 0) {
        return false;
    }
    Bytes body = read_span(reader, read_varint(reader));
    reader->failed = reader->failed || !protobuf_decode(type, body, message);
    return !reader->failed;
}
