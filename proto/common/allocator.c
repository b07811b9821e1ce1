#include "proto/common/allocator.h"

#include "proto/common/failure.h"

#include <stdlib.h>

static void *take_unzeroed(const NetAllocator *allocator, size_t size)
{
    size = size > 0 ? size : 1;
    return allocator->allocate != NULL ? allocator->allocate(allocator->context, size)
                                       : malloc(size);
}

void *allocator_take(const NetAllocator *allocator, size_t count, size_t size)
{
    void *memory =
        size == 0 || count <= SIZE_MAX / size ? take_unzeroed(allocator, count * size) : NULL;
    return memory != NULL ? memset(memory, 0, count * size) : NULL;
}

void allocator_release(const NetAllocator *allocator, void *memory)
{
    if (allocator->release == NULL) {
        free(memory);
    } else if (memory != NULL) {
        allocator->release(allocator->context, memory);
    }
}

bool allocator_check(const NetAllocator *allocator, NetFailure *failure)
{
    return (allocator->allocate == NULL) == (allocator->release == NULL) ||
           failure_set(failure, NET_ERROR_BAD_DEFINITION,
                       "NetAllocator needs both allocate and release, or neither");
}

bool buffer_reserve(Buffer *buffer, const NetAllocator *allocator, size_t capacity)
{
    if (buffer->data != NULL && capacity <= buffer->capacity) {
        return true;
    }
    uint8_t *data = take_unzeroed(allocator, capacity);
    if (data == NULL) {
        return false;
    }
    if (buffer->data != NULL) {
        memcpy(data, buffer->data, buffer->size);
    }
    allocator_release(allocator, buffer->data);
    *buffer = (Buffer){data, buffer->size, capacity};
    return true;
}

bool buffer_append(Buffer *buffer, const NetAllocator *allocator, Bytes bytes)
{
    size_t size = buffer->size + bytes.size;
    bool has_room = size <= buffer->capacity;
    if (!buffer_reserve(buffer, allocator, has_room ? size : size + buffer->size)) {
        return false;
    }
    if (bytes.size > 0) {
        memcpy(buffer->data + buffer->size, bytes.data, bytes.size);
    }
    buffer->size = size;
    return true;
}

void buffer_release(Buffer *buffer, const NetAllocator *allocator)
{
    allocator_release(allocator, buffer->data);
    *buffer = (Buffer){0};
}
