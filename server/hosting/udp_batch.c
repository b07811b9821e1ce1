#include "server/hosting/udp_batch.h"

#include "base/memory.h"
#include "proto/carom/network.h"
#include "server/hosting/reply_source.h"

#include <enet/enet.h>
#include <errno.h>
#include <string.h>
#include <sys/socket.h>

/* Larger than any datagram of ours. */
enum { SLOT_BYTES = 1536, MAX_JUNK_AT_ONCE = 4096 };

typedef struct BatchedDatagram {
    struct sockaddr_in address;
    struct iovec span;
    PacketInfo info;
    uint8_t bytes[SLOT_BYTES];
} BatchedDatagram;

typedef struct Queue {
    BatchedDatagram *slots;
    struct mmsghdr *messages;
    uint32_t next, count;
} Queue;

struct UdpBatch {
    int socket;
    uint32_t capacity;
    Queue in, out;
    bool is_drained;
    uint32_t junk;
};

static _Thread_local UdpBatch *current;

static Queue queue_create(uint32_t capacity)
{
    Queue queue = {must_allocate(capacity, sizeof(BatchedDatagram)),
                   must_allocate(capacity, sizeof(struct mmsghdr))};
    for (uint32_t i = 0; i < capacity; i++) {
        BatchedDatagram *slot = &queue.slots[i];
        slot->span = (struct iovec){slot->bytes, SLOT_BYTES};
        queue.messages[i].msg_hdr = (struct msghdr){.msg_name = &slot->address,
                                                    .msg_namelen = sizeof slot->address,
                                                    .msg_iov = &slot->span,
                                                    .msg_iovlen = 1};
    }
    return queue;
}

void udp_reply_from_address_reached(const NetTransport *transport)
{
    if (address_is_any(transport->address)) {
        setsockopt(net_enet_socket(transport), IPPROTO_IP, IP_PKTINFO, &(int){1}, sizeof(int));
    }
}

UdpBatch *udp_batch_create(int socket, uint32_t slots)
{
    UdpBatch *batch = must_allocate(1, sizeof *batch);
    *batch = (UdpBatch){socket, slots, queue_create(slots), queue_create(slots)};
    return batch;
}

void udp_batch_free(UdpBatch *batch)
{
    if (batch == NULL) {
        return;
    }
    free(batch->in.slots);
    free(batch->in.messages);
    free(batch->out.slots);
    free(batch->out.messages);
    free(batch);
}

/* One that cannot be sent is lost, as it might be anywhere on its way, and holds up no other. */
static void send_waiting(UdpBatch *batch)
{
    for (uint32_t sent = 0; sent < batch->out.count;) {
        int result = sendmmsg(batch->socket, batch->out.messages + sent, batch->out.count - sent,
                              MSG_NOSIGNAL | MSG_DONTWAIT);
        sent += result > 0 ? (uint32_t)result : 1;
    }
    batch->out.count = 0;
}

void udp_batch_begin(UdpBatch *batch)
{
    batch->is_drained = false;
    batch->junk = 0;
    current = batch;
}

uint32_t udp_batch_end(UdpBatch *batch)
{
    send_waiting(batch);
    current = NULL;
    return batch->junk;
}

static bool is_junk(ssize_t size, int flags)
{
    return size == 0 || (flags & MSG_TRUNC) != 0;
}

static void receive_many(UdpBatch *batch)
{
    Queue *in = &batch->in;
    for (uint32_t i = 0; i < batch->capacity; i++) {
        in->messages[i].msg_hdr.msg_control = &in->slots[i].info;
        in->messages[i].msg_hdr.msg_controllen = sizeof(PacketInfo);
    }
    int result = recvmmsg(batch->socket, in->messages, batch->capacity, MSG_DONTWAIT, NULL);
    in->next = 0;
    in->count = result > 0 ? (uint32_t)result : 0;
    batch->is_drained = in->count < batch->capacity;
}

/* Makes the next in the queue a datagram for ENet, if there is one. */
static bool find_next(UdpBatch *batch)
{
    Queue *in = &batch->in;
    for (; batch->junk < MAX_JUNK_AT_ONCE; in->next++, batch->junk++) {
        if (in->next == in->count && !batch->is_drained) {
            receive_many(batch);
        }
        if (in->next == in->count) {
            return false;
        }
        if (!is_junk(in->messages[in->next].msg_len, in->messages[in->next].msg_hdr.msg_flags)) {
            return true;
        }
    }
    return false;
}

/* On Unix, an ENetBuffer is an iovec. */
static struct msghdr message_of(struct sockaddr_in *address, const ENetBuffer *buffers,
                                size_t count)
{
    return (struct msghdr){.msg_name = address,
                           .msg_namelen = sizeof *address,
                           .msg_iov = (struct iovec *)buffers,
                           .msg_iovlen = count};
}

int enet_socket_receive(ENetSocket socket, ENetAddress *address, ENetBuffer *buffers, size_t count)
{
    UdpBatch *batch = current != NULL && current->socket == socket ? current : NULL;
    struct sockaddr_in from = {0};
    ssize_t size = 0;
    if (batch == NULL) {
        struct msghdr message = message_of(&from, buffers, count);
        PacketInfo info;
        message.msg_control = &info;
        message.msg_controllen = sizeof info;
        size = recvmsg(socket, &message, 0);
        if (size > 0) {
            reply_source_note(&message);
        }
        size = size < 0 && errno == EAGAIN ? 0 : (message.msg_flags & MSG_TRUNC) != 0 ? -1 : size;
    } else if (find_next(batch)) {
        const BatchedDatagram *slot = &batch->in.slots[batch->in.next];
        reply_source_note(&batch->in.messages[batch->in.next].msg_hdr);
        size = batch->in.messages[batch->in.next++].msg_len;
        memcpy(buffers[0].data, slot->bytes, (size_t)size); /* ENet's has room for 4,096 */
        from = slot->address;
    }
    if (size > 0 && address != NULL) {
        *address = (ENetAddress){from.sin_addr.s_addr, ntohs(from.sin_port)};
    }
    return (int)size;
}

int enet_socket_send(ENetSocket socket, const ENetAddress *address, const ENetBuffer *buffers,
                     size_t count)
{
    struct sockaddr_in to = {
        .sin_family = AF_INET, .sin_port = htons(address->port), .sin_addr.s_addr = address->host};
    size_t size = 0;
    for (size_t i = 0; i < count; i++) {
        size += buffers[i].dataLength;
    }
    if (current == NULL || current->socket != socket || size > SLOT_BYTES) {
        struct msghdr message = message_of(&to, buffers, count);
        PacketInfo info;
        reply_source_apply(&message, &info);
        ssize_t sent = sendmsg(socket, &message, MSG_NOSIGNAL);
        return sent < 0 && errno == EAGAIN ? 0 : (int)sent;
    }
    BatchedDatagram *slot = &current->out.slots[current->out.count];
    slot->address = to;
    reply_source_apply(&current->out.messages[current->out.count++].msg_hdr, &slot->info);
    slot->span.iov_len = 0;
    for (size_t i = 0; i < count; i++) {
        memcpy(slot->bytes + slot->span.iov_len, buffers[i].data, buffers[i].dataLength);
        slot->span.iov_len += buffers[i].dataLength;
    }
    if (current->out.count == current->capacity) {
        send_waiting(current);
    }
    return (int)size;
}
