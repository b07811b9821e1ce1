#include "server/lobby/room.h"

#include "base/memory.h"

#include <sodium.h>

Room *room_create(NetServer *server, const World *world, Error *error)
{
    uint8_t *buffer = must_allocate(world_snapshot_capacity(world), 1);
    Bytes snapshot = world_save(world, buffer);
    NetStart start = {netcode_level(world->table), world->match->tick, snapshot.data, snapshot.size,
                      netcode_presence(world)};
    NetFailure failure;
    NetRoom *net = net_room_create(server, &start, &failure);
    free(buffer);
    if (net == NULL) {
        fail(error, "the room cannot open: %s", failure.text);
        return NULL;
    }
    Room *room = must_allocate(1, sizeof *room);
    room->net = net;
    room->table = world->table;
    randombytes_buf(&room->id, sizeof room->id);
    net_room_set_user(net, room);
    return room;
}

void room_free(Room *room)
{
    net_room_destroy(room->net);
    free(room);
}

bool member_is_queueing(const Member *member)
{
    NetMemberInfo info = net_member_info(member->net);
    return member->wants_seat && info.slot == NET_NO_SLOT && info.is_connected;
}

Member *room_player(const Room *room, uint32_t seat)
{
    const NetMember *player = net_room_slot_member(room->net, seat);
    return player != NULL ? net_member_user(player) : NULL;
}

Member *room_joined_player(const Room *room, uint32_t seat)
{
    return net_room_pending_change(room->net, seat) == NET_SLOT_UNCHANGED ? room_player(room, seat)
                                                                          : NULL;
}

uint32_t room_player_count(const Room *room)
{
    uint32_t count = 0;
    for (uint32_t seat = 0; seat < room_seat_count(room); seat++) {
        count += room_player(room, seat) != NULL;
    }
    return count;
}

bool room_has_anyone_connected(const Room *room)
{
    const Member *member = room->members;
    while (member != NULL && !member_is_connected(member)) {
        member = member->next;
    }
    return member != NULL;
}

bool room_has_free_seat(const Room *room)
{
    return net_room_free_slot(room->net) != NET_NO_SLOT;
}

void room_set_state(Room *room, RoomState state)
{
    room->roster_changed |= room->state != state;
    room->state = state;
    net_room_set_paused(room->net, room_is_paused(room));
}

/* The pointer that leads to a member, or with NULL the one at the end of the list. */
static Member **link_to(Room *room, const Member *member)
{
    Member **link = &room->members;
    while (*link != member) {
        link = &(*link)->next;
    }
    return link;
}

Member *room_add(Room *room, NetMember *net, const char *name, bool wants_seat)
{
    Member *member = must_allocate(1, sizeof *member);
    *member = (Member){.net = net, .room = room, .wants_seat = wants_seat};
    text_copy(member->name, sizeof member->name, name);
    net_member_set_user(net, member);
    net_member_keep_place(net, wants_seat);
    *link_to(room, NULL) = member;
    room->member_count++;
    room->roster_changed = true;
    return member;
}

void room_remove(Member *member)
{
    Room *room = member->room;
    *link_to(room, member) = member->next;
    room->member_count--;
    room->roster_changed = true;
    free(member);
}

void room_seat_the_queue(Room *room)
{
    for (Member *member = room->members; member != NULL && room_has_free_seat(room);
         member = member->next) {
        if (member_is_queueing(member)) {
            net_member_place(member->net, room->net, net_room_free_slot(room->net));
            member->idle_seconds = 0;
            room->roster_changed = true;
        }
    }
}

void room_send_to_the_back(Member *player)
{
    Room *room = player->room;
    *link_to(room, player) = player->next;
    player->next = NULL;
    *link_to(room, NULL) = player;
    net_member_place(player->net, room->net, NET_NO_SLOT);
    room_seat_the_queue(room);
}
