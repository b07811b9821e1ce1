#include "netcode/server/member.h"

#include "base/scalar.h"
#include "netcode/server/stream.h"
#include "proto/secure/keys.h"
#include "proto/transport/transport.h"

/* A slot changes this far ahead, so that even distant players predict it instead of rolling back.
 */
enum { SLOT_NOTICE_MS = 500 };

NetMember *member_create(NetServer *server, const NetPublicKey *key, uint64_t id)
{
    NetMember *member = allocator_take(&server->def.allocator, 1, sizeof *member);
    if (member != NULL) {
        *member = (NetMember){
            .server = server, .next = server->members, .slot = NET_NO_SLOT, .id = id, .key = *key};
        server->members = member;
        server->member_count++;
        server->stats.held_members++;
    }
    return member;
}

/* The pointer that leads to a member of the room, or with NULL the one at the end of the list. */
static NetMember **link_in_room(NetRoom *room, const NetMember *member)
{
    NetMember **link = &room->members;
    while (*link != member) {
        link = &(*link)->next_in_room;
    }
    return link;
}

void member_enter(NetMember *member, NetRoom *room)
{
    member->room = room;
    member->next_in_room = NULL;
    *link_in_room(room, NULL) = member;
    room->member_count++;
}

/* A change that has not yet happened is overtaken by the next one for its slot. */
static void schedule(NetRoom *room, uint32_t slot, NetSlotChange change)
{
    uint32_t notice =
        room->member_count > 1 ? game_ticks_in_ms(&room->server->game, SLOT_NOTICE_MS) : 0;
    room->slots[slot].scheduled = (ScheduledChange){change, room->authority->now.tick + notice};
}

static void take_slot(NetMember *member, uint32_t slot, bool is_newcomer)
{
    member->slot = slot;
    member->stream.first_number_in_slot = (uint8_t)(member->stream.number + 1);
    slot_assign(member->room->slots, slot, member, is_newcomer, member->room->authority);
    if (member->connection == NULL) {
        input_queue_silence(member_queue(member));
    }
}

bool member_may_have_slot(const NetMember *member, const NetRoom *room, uint32_t slot)
{
    return !room->is_destroyed && (slot == NET_NO_SLOT || (slot < room_slot_count(room) &&
                                                           (room->slots[slot].member == NULL ||
                                                            room->slots[slot].member == member)));
}

void member_join_slot(NetMember *member, uint32_t slot)
{
    take_slot(member, slot, true);
    schedule(member->room, slot, NET_SLOT_JOINED);
}

void member_restore_slot(NetMember *member, uint32_t slot, bool is_joining)
{
    const TickState *now = &member->room->authority->now;
    take_slot(member, slot, false);
    member->room->slots[slot].scheduled = is_joining || !slot_is_in(now->presence.occupied, slot)
                                              ? (ScheduledChange){NET_SLOT_JOINED, now->tick}
                                              : (ScheduledChange){0};
}

static void leave_slot(NetMember *member)
{
    if (member->slot != NET_NO_SLOT) {
        member->room->slots[member->slot].member = NULL;
        schedule(member->room, member->slot, NET_SLOT_LEFT);
        member->slot = NET_NO_SLOT;
    }
}

static void leave_room(NetMember *member)
{
    stream_stop(member);
    leave_slot(member);
    *link_in_room(member->room, member) = member->next_in_room;
    member->room->member_count--;
}

void member_connect(NetMember *member, ServerConnection *connection)
{
    connection->phase = CONNECTION_MEMBER;
    connection->member = member;
    connection->heard_us = member->server->now_us;
    member->connection = connection;
    member->connection_number = connection->number;
    member->address = connection->address;
    member->stream = (Stream){.congestion = congestion_start(0, connection->rtt_us)};
    member->stats = (NetStats){0};
    member->server->stats.held_members--;
    member->server->stats.connected_members++;
    if (member->slot != NET_NO_SLOT) {
        take_slot(member, member->slot, !member->is_resumed);
    }
    /* A player who is back counts as away until the first input of the new connection, so that a
     * game never takes the jump from the old input to the new for a button press. */
    if (member->slot != NET_NO_SLOT && member->is_resumed) {
        input_queue_silence(member_queue(member));
    }
    stream_restart(member);
}

void member_disconnect(NetMember *member)
{
    NetServer *server = member->server;
    stream_stop(member);
    member->hold_until_us = member->connection->heard_us + server->def.hold_us;
    member->connection->member = NULL;
    member->connection = NULL;
    server->stats.connected_members--;
    server->stats.held_members++;
}

void member_forget(NetMember *member, const char *why)
{
    NetServer *server = member->server;
    uint32_t slot = member->slot;
    leave_room(member);
    NetMember **link = &server->members;
    while (*link != member) {
        link = &(*link)->next;
    }
    *link = member->next;
    server->member_count--;
    server->stats.held_members--;
    member->is_removed = true;
    server_free_later(server, &member->garbage);
    if (server->def.hooks.left != NULL) {
        server->def.hooks.left(server->def.hooks.context, member, slot, why);
    }
}

NetMember *net_server_find_member(const NetServer *server, const NetPublicKey *key)
{
    NetMember *member = server->members;
    while (member != NULL && !key_equal(&member->key, key)) {
        member = member->next;
    }
    return member;
}

NetMemberInfo net_member_info(const NetMember *member)
{
    const ServerConnection *connection = member->connection;
    const InputQueue *queue = member_queue(member);
    NetMemberInfo info = {member->id, member->key, member->address, member->room, member->slot};
    info.is_sending = connection != NULL && queue != NULL && !input_queue_is_silent(queue);
    if (connection != NULL) {
        info.is_connected = true;
        info.transport = connection->transport->ops->name;
        info.rtt_ms = transport_rtt_ms(connection->transport, connection->peer);
    } else {
        info.hold_left_us = member->hold_until_us - member->server->now_us;
    }
    return info;
}

NetError net_member_place(NetMember *member, NetRoom *room, uint32_t slot)
{
    if (member->is_removed || room->server != member->server ||
        !member_may_have_slot(member, room, slot)) {
        return NET_ERROR_BAD_ARGUMENT;
    }
    if (room == member->room && slot == member->slot) {
        return NET_OK;
    }
    leave_slot(member);
    if (room != member->room) {
        leave_room(member);
        member_enter(member, room);
    }
    if (slot != NET_NO_SLOT) {
        member_join_slot(member, slot);
    }
    stream_restart(member);
    return NET_OK;
}

void net_member_keep_place(NetMember *member, bool keeps_place)
{
    member->keeps_place = keeps_place;
}

void net_member_set_hold(NetMember *member, int64_t hold_us)
{
    member->hold_until_us = member->server->now_us + clamp_int(hold_us, 0, MAX_HOLD_US);
}

NetError net_member_send(NetMember *member, const void *data, size_t size)
{
    return server_connection_send_game(member->connection, (Bytes){data, size});
}

void net_member_set_user(NetMember *member, void *user)
{
    member->user = user;
}

void *net_member_user(const NetMember *member)
{
    return member->user;
}
