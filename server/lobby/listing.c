#include "server/lobby/listing.h"

#include "game/mode.h"

static void tell_of(const Room *room, Guest *guest)
{
    const TableSpec *spec = &room_table(room)->spec;
    ToClient message = {.which_kind = ToClient_listed_tag};
    PublicRoom *listed = &message.kind.listed;
    text_copy(listed->code, sizeof listed->code, room->code);
    text_copy(listed->mode, sizeof listed->mode, spec->mode->name);
    text_copy(listed->table, sizeof listed->table, spec->name);
    listed->seats = spec->seat_count;
    for (uint32_t seat = 0; seat < spec->seat_count; seat++) {
        if (room->seated[seat] != NULL) {
            text_copy(listed->names[listed->names_count++], NAME_SIZE, room->seated[seat]->name);
        }
    }
    listed->spectators = room->guest_count - listed->names_count;
    guest_tell(guest, &message);
}

void listing_send(const Server *server, Guest *guest)
{
    const Room *busiest[MAX_LISTING + 1];
    uint32_t count = 0;
    for (const Room *room = server->lobby.rooms; room != NULL; room = room->next) {
        if (room->is_private || !room_has_anyone_connected(room)) {
            continue;
        }
        uint32_t place = count;
        for (; place > 0 && busiest[place - 1]->guest_count <= room->guest_count; place--) {
            busiest[place] = busiest[place - 1];
        }
        busiest[place] = room;
        count += count < MAX_LISTING;
    }
    for (uint32_t i = 0; i < count; i++) {
        tell_of(busiest[i], guest);
    }
}
