/* Memory from the program's NetAllocator. Every allocation in the library can fail. */
#pragma once

#include "base/bytes.h"

#include <carom/net.h>

/* Zeroed memory for `count` items, or NULL. */
void *allocator_take(const NetAllocator *allocator, size_t count, size_t size);

/* NULL is allowed. The allocator may lie inside the memory. */
void allocator_release(const NetAllocator *allocator, void *memory);

/* Fails with NET_ERROR_BAD_DEFINITION if only one of its functions is set. */
bool allocator_check(const NetAllocator *allocator, NetFailure *failure);

/* Bytes in memory that is kept for reuse. Zeros are an empty buffer. */
typedef struct Buffer {
    uint8_t *data;
    size_t size;
    size_t capacity;
} Buffer;

/* Makes room for `capacity` bytes and keeps the contents. False without memory. */
bool buffer_reserve(Buffer *buffer, const NetAllocator *allocator, size_t capacity);
bool buffer_append(Buffer *buffer, const NetAllocator *allocator, Bytes bytes);

/* Releases the memory, which leaves the buffer empty. */
void buffer_release(Buffer *buffer, const NetAllocator *allocator);

static inline Bytes buffer_bytes(const Buffer *buffer)
{
    return (Bytes){buffer->data, buffer->size};
}
