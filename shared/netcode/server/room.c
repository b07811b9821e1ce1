/* A room's life, and what a game can ask of it. */
#include "netcode/server/room.h"

#include "netcode/server/member.h"
#include "netcode/server/stream.h"
#include "proto/common/failure.h"

/* What a restart replaces. */
typedef struct RoomParts {
    Authority *authority;
    Slot *slots;
} RoomParts;

static void parts_destroy(RoomParts parts)
{
    if (parts.authority != NULL) {
        slots_destroy(parts.slots, parts.authority);
        authority_destroy(parts.authority);
    }
}

static bool parts_create(RoomParts *parts, NetServer *server, const NetStart *start,
                         NetFailure *failure)
{
    parts->authority = authority_create(&server->game, &server->def.allocator, &server->saved_state,
                                        start, failure);
    if (parts->authority == NULL) {
        return false;
    }
    parts->slots = slots_create(parts->authority);
    if (parts->slots == NULL) {
        parts_destroy(*parts);
        return failure_no_memory(failure);
    }
    return true;
}

/* The pointer that leads to a room, or with NULL the one at the end of the list. */
static NetRoom **link_to_room(NetServer *server, const NetRoom *room)
{
    NetRoom **link = &server->rooms;
    while (*link != room) {
        link = &(*link)->next;
    }
    return link;
}

NetRoom *net_room_create(NetServer *server, const NetStart *start, NetFailure *failure)
{
    RoomParts parts;
    if (!parts_create(&parts, server, start, failure)) {
        return NULL;
    }
    NetRoom *room = allocator_take(&server->def.allocator, 1, sizeof *room);
    if (room == NULL) {
        parts_destroy(parts);
        failure_no_memory(failure);
        return NULL;
    }
    *room = (NetRoom){.server = server, .authority = parts.authority, .slots = parts.slots};
    *link_to_room(server, NULL) = room;
    server->stats.rooms++;
    return room;
}

void room_close(NetRoom *room, NetError reason, const char *text)
{
    NetServer *server = room->server;
    if (room->is_destroyed) {
        return;
    }
    room->is_destroyed = true;
    while (room->members != NULL) {
        net_member_remove(room->members, reason, text);
    }
    *link_to_room(server, room) = room->next;
    server->stats.rooms--;
    /* The game's states go at once, since the game may free their level next. */
    parts_destroy((RoomParts){room->authority, room->slots});
    server_free_later(server, &room->garbage);
}

void net_room_destroy(NetRoom *room)
{
    room_close(room, NET_ERROR_NO_ROOM, "the room has closed");
}

NetError net_room_restart(NetRoom *room, const NetStart *start, NetFailure *failure)
{
    NetFailure own;
    failure = failure != NULL ? failure : &own;
    RoomParts parts;
    if (!parts_create(&parts, room->server, start, failure)) {
        return failure->error;
    }
    uint32_t joining = 0;
    for (NetMember *member = room->members; member != NULL; member = member->next_in_room) {
        stream_stop(member);
        if (net_room_pending_change(room, member->slot) == NET_SLOT_JOINED) {
            joining |= 1U << member->slot;
        }
    }
    parts_destroy((RoomParts){room->authority, room->slots});
    room->authority = parts.authority;
    room->slots = parts.slots;
    for (NetMember *member = room->members; member != NULL; member = member->next_in_room) {
        if (member->slot < room_slot_count(room)) {
            member_restore_slot(member, member->slot, slot_is_in(joining, member->slot));
        } else {
            member->slot = NET_NO_SLOT;
        }
        stream_restart(member);
    }
    return NET_OK;
}

void net_room_set_paused(NetRoom *room, bool is_paused)
{
    room->will_interrupt |= room->is_paused && !is_paused;
    room->is_paused = is_paused;
}

void net_room_interrupt(NetRoom *room)
{
    room->will_interrupt = true;
}

NetMember *net_room_restore_member(NetRoom *room, const NetPublicKey *key, uint64_t id,
                                   uint32_t slot, bool is_joining, int64_t hold_us)
{
    NetServer *server = room->server;
    bool is_possible = !server->is_shut_down && member_may_have_slot(NULL, room, slot) &&
                       net_server_find_member(server, key) == NULL;
    NetMember *member = is_possible ? member_create(server, key, id) : NULL;
    if (member == NULL) {
        return NULL;
    }
    member_enter(member, room);
    net_member_set_hold(member, hold_us);
    if (slot != NET_NO_SLOT) {
        member_restore_slot(member, slot, is_joining);
    }
    return member;
}

NetRoom *net_server_next_room(const NetServer *server, const NetRoom *room)
{
    NetRoom *next = room != NULL ? room->next : server->rooms;
    while (next != NULL && next->is_destroyed) {
        next = next->next;
    }
    return next;
}

const NetLevel *net_room_level(const NetRoom *room)
{
    return &room->authority->simulation.level;
}

bool net_room_is_paused(const NetRoom *room)
{
    return room->is_paused;
}

const void *net_room_state(const NetRoom *room)
{
    return room->authority->now.state;
}

NetTick net_room_tick(const NetRoom *room)
{
    return room->authority->now.tick;
}

NetPresence net_room_presence(const NetRoom *room)
{
    return room->authority->now.presence;
}

bool net_room_hash_at(const NetRoom *room, NetTick tick, uint64_t *hash)
{
    bool is_known = authority_remembers(room->authority, tick) &&
                    game_saved_tick(&room->server->game, tick) == tick;
    *hash = is_known ? authority_hash(room->authority, tick) : 0;
    return is_known;
}

uint32_t net_room_free_slot(const NetRoom *room)
{
    for (uint32_t slot = 0; slot < room_slot_count(room); slot++) {
        if (room->slots[slot].member == NULL) {
            return slot;
        }
    }
    return NET_NO_SLOT;
}

NetMember *net_room_slot_member(const NetRoom *room, uint32_t slot)
{
    return slot < room_slot_count(room) ? room->slots[slot].member : NULL;
}

NetSlotChange net_room_pending_change(const NetRoom *room, uint32_t slot)
{
    return slot < room_slot_count(room) ? room->slots[slot].scheduled.change : NET_SLOT_UNCHANGED;
}

NetMember *net_room_next_member(const NetRoom *room, const NetMember *member)
{
    return member != NULL ? member->next_in_room : room->members;
}

void net_room_set_user(NetRoom *room, void *user)
{
    room->user = user;
}

void *net_room_user(const NetRoom *room)
{
    return room->user;
}
