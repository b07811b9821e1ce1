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

void delay_queue_put(DelayQueue *queue, DelayedPacket *packet, int64_t due_us)
{
    bool goes_last = queue->first != NULL && queue->last->due_us <= due_us;
    DelayedPacket **place = goes_last ? &queue->last->next : &queue->first;
    while (*place != NULL && (*place)->due_us <= due_us) {
        place = &(*place)->next;
    }
    packet->due_us = due_us;
    packet->next = *place;
    *place = packet;
    queue->last = packet->next == NULL ? packet : queue->last;
}

DelayedPacket *delay_queue_take(DelayQueue *queue, int64_t now_us)
{
    DelayedPacket *packet = queue->first;
    if (packet == NULL || packet->due_us > now_us) {
        return NULL;
    }
    queue->first = packet->next;
    return packet;
}

void delay_queue_clear(DelayQueue *queue, const NetAllocator *allocator)
{
    for (DelayedPacket *packet; (packet = delay_queue_take(queue, INT64_MAX)) != NULL;) {
        allocator_release(allocator, packet);
    }
}
