/* A queue in which packets wait out their delay. */
#pragma once

#include "proto/common/allocator.h"

typedef struct DelayedPacket {
    struct DelayedPacket *left, *right;
    int64_t due_us;
    uint64_t number; /* in order of putting */
    size_t size;
    uint8_t data[];
} DelayedPacket;

/* A skew heap, so that putting a packet allocates nothing. Zeros are an empty queue. */
typedef struct DelayQueue {
    DelayedPacket *first;
    uint64_t put_count;
} DelayQueue;

/* A packet of `header` and then `body`, to be released with the allocator. NULL without memory. */
DelayedPacket *delayed_packet_create(const NetAllocator *allocator, Bytes header, Bytes body);

/* The queue takes the packet over. Those that are due at the same time keep their order. */
void delay_queue_put(DelayQueue *queue, DelayedPacket *packet, int64_t due_us);

/* Hands over the earliest packet that is due, or returns NULL. */
DelayedPacket *delay_queue_take(DelayQueue *queue, int64_t now_us);

void delay_queue_clear(DelayQueue *queue, const NetAllocator *allocator);
