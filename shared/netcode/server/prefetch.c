#include "netcode/server/prefetch.h"

#include "base/prefetch.h"

static void prefetch_member(const NetMember *member)
{
    prefetch_bytes(member, sizeof *member);
}

static void prefetch_connection(const ServerConnection *connection)
{
    prefetch_bytes(connection, offsetof(ServerConnection, address));
}

static void prefetch_queue_at(const InputQueue *queue, NetTick tick)
{
    __builtin_prefetch(input_ring_row(&queue->inputs, tick));
    __builtin_prefetch(&queue->ticks[tick & (queue->inputs.capacity - 1)]);
}

static const NetRoom *next_room(const NetRoom *room)
{
    return room != NULL && room->next != NULL && !room->next->is_destroyed ? room->next : NULL;
}

void prefetch_rooms_after(const NetRoom *room)
{
    const NetRoom *first = next_room(room);
    const NetRoom *second = next_room(first);
    const NetRoom *third = next_room(second);
    if (third == NULL) {
        return;
    }
    prefetch_bytes(third->next, sizeof(NetRoom));
    prefetch_bytes(third->authority, sizeof(Authority));
    prefetch_bytes(third->slots, third->member_count * sizeof(Slot));

    const Authority *authority = second->authority;
    NetTick now = authority->now.tick;
    __builtin_prefetch(input_ring_row(&authority->inputs, now - 1));
    __builtin_prefetch(input_ring_row(&authority->inputs, now + 1));
    __builtin_prefetch(&authority->hashes[now & (authority->inputs.capacity - 1)]);
    for (uint32_t slot = 0; slot < room_slot_count(second); slot++) {
        prefetch_member(second->slots[slot].member);
        prefetch_queue_at(&second->slots[slot].queue, now);
    }

    for (const NetMember *member = first->members; member != NULL; member = member->next_in_room) {
        prefetch_connection(member->connection);
    }
}

void prefetch_for_packets(ServerConnection *const *connections, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++) {
        prefetch_connection(connections[i]);
    }
    for (uint32_t i = 0; i < count; i++) {
        prefetch_member(connections[i]->member);
    }
    for (uint32_t i = 0; i < count; i++) {
        const NetMember *member = connections[i]->member;
        prefetch_bytes(member != NULL ? member->room : NULL, sizeof(NetRoom));
    }
    for (uint32_t i = 0; i < count; i++) {
        const NetMember *member = connections[i]->member;
        if (member != NULL) {
            __builtin_prefetch(&member->room->authority->now);
            prefetch_bytes(member_queue(member), sizeof(InputQueue));
        }
    }
    for (uint32_t i = 0; i < count; i++) {
        const NetMember *member = connections[i]->member;
        if (member != NULL && member->slot != NET_NO_SLOT) {
            prefetch_queue_at(member_queue(member), member_queue(member)->received_until);
        }
    }
}
