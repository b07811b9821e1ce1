#include "server/lobby/moderation.h"

#include "game/mode.h"
#include "game/view.h"
#include "server/lobby/broadcast.h"
#include "server/lobby/quick_match.h"

void server_each_room(const Server *server, RoomVisit *visit, void *context)
{
    for (const Room *room = server->rooms; room != NULL; room = room->next) {
        const TableSpec *spec = &room_table(room)->spec;
        View view;
        view_of_world(room_world(room), &view);
        RoomInfo info = {room->code,
                         spec->mode->name,
                         spec->name,
                         room->is_private,
                         spec->seat_count,
                         .phase = view.scoreboard.phase,
                         .players = room_player_count(room),
                         .has_anyone_connected = room_has_anyone_connected(room),
                         .vacancies = quick_match_vacancies(room),
                         .is_lone = quick_match_is_lone(room)};
        info.spectators = room->member_count - info.players;
        for (uint32_t seat = 0; seat < info.seats; seat++) {
            const Member *player = room_player(room, seat);
            info.names[seat] = player != NULL ? player->name : NULL;
            info.scores[seat] = view.scoreboard.seats[seat].score;
        }
        visit(context, &info);
    }
}

void server_each_member(const Server *server, MemberVisit *visit, void *context)
{
    for (const Room *room = server->rooms; room != NULL; room = room->next) {
        for (const Member *member = room->members; member != NULL; member = member->next) {
            NetMemberInfo info = net_member_info(member->net);
            NetAddress address =
                info.address.family != NET_FAMILY_NONE ? info.address : net_address_ipv4(0, 0);
            visit(context, &(MemberInfo){member->name, room->code, member->fingerprint, address,
                                         info.slot, info.is_connected, info.rtt_ms, info.transport,
                                         member->came_to_watch});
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

void server_remove(Server *server, const NetFingerprint *key, const char *room_code,
                   NetError reason, const char *text)
{
    const Room *room = server_find_room(server, room_code);
    const Member *member = room != NULL ? room->members : NULL;
    while (member != NULL && strcmp(member->fingerprint.text, key->text) != 0) {
        member = member->next;
    }
    if (member != NULL) {
        net_member_remove(member->net, reason, text);
    }
}

void server_vacate(Server *server, const char *code)
{
    Room *room = server_find_room(server, code);
    if (room != NULL && quick_match_is_lone(room)) {
        server_empty_room(room, NET_ERROR_NO_ROOM,
                          "someone was waiting for a rival, so you have joined them");
    }
}

bool server_close_room(Server *server, const char *code)
{
    Room *room = server_find_room(server, code);
    if (room != NULL) {
        server_empty_room(room, NET_ERROR_KICKED, "the operator has closed this room");
    }
    return room != NULL;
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
