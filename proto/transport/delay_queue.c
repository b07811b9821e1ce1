#include "proto/transport/delay_queue.h"

DelayedPacket *delayed_packet_create(const NetAllocator *allocator, Bytes header, Bytes body)
{
    size_t size = header.size + body.size;
    DelayedPacket *packet = allocator_take(allocator, 1, sizeof *packet + size);
    if (packet != NULL) {
        ByteWriter writer = {.data = packet->data, .capacity = size};
        write_bytes(&writer, header.data, header.size);
        write_bytes(&writer, body.data, body.size);
        packet->size = size;
    }
    return packet;
}

static bool precedes(const DelayedPacket *a, const DelayedPacket *b)
{
    return a->due_us != b->due_us ? a->due_us < b->due_us : a->number < b->number;
}

/* Merges two heaps along their right sides, and swaps the children of each node on the way. */
static DelayedPacket *merge(DelayedPacket *a, DelayedPacket *b)
{
    DelayedPacket *root = NULL;
    DelayedPacket **place = &root;
    while (a != NULL && b != NULL) {
        DelayedPacket *earlier = precedes(a, b) ? a : b;
        b = earlier == a ? b : a;
        a = earlier->right;
        earlier->right = earlier->left;
        *place = earlier;
        place = &earlier->left;
    }
    *place = a != NULL ? a : b;
    return root;
}

void delay_queue_put(DelayQueue *queue, DelayedPacket *packet, int64_t due_us)
{
    packet->left = packet->right = NULL;
    packet->due_us = due_us;
    packet->number = queue->put_count++;
    queue->first = merge(queue->first, packet);
}

DelayedPacket *delay_queue_take(DelayQueue *queue, int64_t now_us)
{
    DelayedPacket *packet = queue->first;
    if (packet == NULL || packet->due_us > now_us) {
        return NULL;
    }
    queue->first = merge(packet->left, packet->right);
    return packet;
}

void delay_queue_clear(DelayQueue *queue, const NetAllocator *allocator)
{
    for (DelayedPacket *packet; (packet = delay_queue_take(queue, INT64_MAX)) != NULL;) {
        allocator_release(allocator, packet);
    }
}
