/* A run of protobuf messages, each after its length as a varint. */
#pragma once

#include "base/protobuf.h"

/* Zeros are an empty list. The owner frees `data`. */
typedef struct MessageList {
    uint8_t *data;
    size_t size, capacity;
} MessageList;

void message_list_add(MessageList *list, const pb_msgdesc_t *type, const void *message);
void message_list_add_bytes(MessageList *list, Bytes bytes);

static inline Bytes message_list_bytes(const MessageList *list)
{
    return (Bytes){list->data, list->size};
}

/* False at the end, or for a malformed message, which also sets the reader's `failed`. */
bool message_list_read(ByteReader *reader, const pb_msgdesc_t *type, void *message);
