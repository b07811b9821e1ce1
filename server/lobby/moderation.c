#include "server/lobby/moderation.h"

#include "netcode/server/disconnect.h"
#include "server/lobby/broadcast.h"

void server_each_room(const Server *server, void (*visit)(void *context, const RoomInfo *room),
                      void *context)
{
    for (const Room *room = server->lobby.rooms; room != NULL; room = room->next) {
        View view;
        view_of_world(room->authority.world, &view);
        RoomInfo info = {room->code, room->is_private, room_table(room),
                         .players = room_player_count(room), .scoreboard = view.scoreboard};
        info.spectators = room->guest_count - info.players;
        for (int seat = 0; seat < MAX_SEATS; seat++) {
            info.names[seat] = room->seated[seat] != NULL ? room->seated[seat]->name : NULL;
        }
        visit(context, &info);
    }
}

void server_each_guest(const Server *server, void (*visit)(void *context, const GuestInfo *guest),
                       void *context)
{
    for (const Room *room = server->lobby.rooms; room != NULL; room = room->next) {
        for (const Guest *guest = room->guests; guest != NULL; guest = guest->next_in_room) {
            bool is_connected = guest_is_connected(guest);
            visit(context, &(GuestInfo){guest->name, room->code, key_fingerprint(guest_key(guest)),
                                        guest->address, guest->seat, is_connected,
                                        is_connected ? link_rtt_ms(guest->link, guest->peer) : 0});
        }
    }
}

bool server_has_room(const Server *server, const char *code)
{
    return lobby_find_room(&server->lobby, code) != NULL;
}

uint32_t server_expel(Server *server, AccessPolicy access, Reason reason)
{
    uint32_t count = 0;
    /* A room closes with its last guest. */
    for (Room *room = server->lobby.rooms, *next_room; room != NULL; room = next_room) {
        next_room = room->next;
        for (Guest *guest = room->guests, *next; guest != NULL; guest = next) {
            Error why;
            Fingerprint key = key_fingerprint(guest_key(guest));
            next = guest->next_in_room;
            if (!access.admits(access.context, &key, guest->address.host, &why)) {
                departure_dismiss(server, guest, reason, why.text);
                count++;
            }
        }
    }
    return count;
}

uint32_t server_say(Server *server, const char *room_code, const char *text)
{
    uint32_t count = 0;
    for (Room *room = server->lobby.rooms; room != NULL; room = room->next) {
        bool is_meant = room_code == NULL || strcmp(room_code, room->code) == 0;
        for (Guest *guest = room->guests; is_meant && guest != NULL; guest = guest->next_in_room) {
            guest_tell_notice(guest, text);
            count += guest_is_connected(guest);
        }
    }
    return count;
}
