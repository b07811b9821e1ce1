#include "server/lobby/moderation.h"

#include "server/lobby/broadcast.h"
#include "server/lobby/results.h"
#include "server/lobby/rooms.h"

void server_each_room(const Server *server, void (*visit)(void *context, const RoomInfo *room),
                      void *context)
{
    for (const Room *room = server->rooms; room != NULL; room = room->next) {
        View view;
        view_of_world(room_world(room), &view);
        RoomInfo info = {room->code, room->is_private, room_table(room),
                         .players = room_player_count(room), .scoreboard = view.scoreboard};
        info.spectators = room->member_count - info.players;
        for (uint32_t seat = 0; seat < room_seat_count(room); seat++) {
            const Member *player = room_player(room, seat);
            info.names[seat] = player != NULL ? player->name : NULL;
        }
        visit(context, &info);
    }
}

void server_each_member(const Server *server,
                        void (*visit)(void *context, const MemberInfo *member), void *context)
{
    for (const Room *room = server->rooms; room != NULL; room = room->next) {
        for (const Member *member = room->members; member != NULL; member = member->next) {
            NetMemberInfo info = net_member_info(member->net);
            NetAddress address =
                info.address.family != NET_FAMILY_NONE ? info.address : net_address_ipv4(0, 0);
            visit(context,
                  &(MemberInfo){member->name, room->code, member->fingerprint, address, info.slot,
                                info.is_connected, info.rtt_ms, info.transport});
        }
    }
}

bool server_has_room(const Server *server, const char *code)
{
    return server_find_room(server, code) != NULL;
}

uint32_t server_expel(Server *server, AccessPolicy access, NetError reason)
{
    uint32_t count = 0;
    /* A room closes with its last member. */
    for (Room *room = server->rooms, *next_room; room != NULL; room = next_room) {
        next_room = room->next;
        for (Member *member = room->members, *next; member != NULL; member = next) {
            next = member->next;
            Error why;
            if (!access.admits(access.context, &member->fingerprint,
                               net_member_info(member->net).address, &why)) {
                net_member_remove(member->net, reason, why.text);
                count++;
            }
        }
    }
    return count;
}

bool server_close_room(Server *server, const char *code)
{
    Room *room = server_find_room(server, code);
    if (room == NULL) {
        return false;
    }
    results_abandon(room);
    for (Member *member = room->members, *next; member != NULL; member = next) {
        next = member->next;
        net_member_remove(member->net, NET_ERROR_KICKED, "the operator has closed this room");
    }
    return true;
}

void server_note_mutes(Server *server)
{
    for (Room *room = server->rooms; room != NULL; room = room->next) {
        for (const Member *member = room->members; member != NULL; member = member->next) {
            room->roster_changed |= member->is_moderator;
        }
    }
}

void server_tell(Server *server, const NetFingerprint *key, const char *text)
{
    for (const Room *room = server->rooms; room != NULL; room = room->next) {
        for (const Member *member = room->members; member != NULL; member = member->next) {
            if (strcmp(member->fingerprint.text, key->text) == 0) {
                member_send_notice(member, text);
            }
        }
    }
}

uint32_t server_say(Server *server, const char *room_code, const char *text)
{
    uint32_t count = 0;
    for (const Room *room = server->rooms; room != NULL; room = room->next) {
        bool is_meant = room_code == NULL || strcmp(room_code, room->code) == 0;
        for (const Member *member = room->members; is_meant && member != NULL;
             member = member->next) {
            member_send_notice(member, text);
            count += member_is_connected(member);
        }
    }
    return count;
}
