#include "server/lobby/listing.h"

#include "game/mode.h"
#include "server/lobby/broadcast.h"

static void tell_of(const Room *room, NetJoin *join)
{
    const TableSpec *spec = &room_table(room)->spec;
    ToClient message = {.which_kind = ToClient_listed_tag};
    PublicRoom *listed = &message.kind.listed;
    text_copy(listed->code, sizeof listed->code, room->code);
    text_copy(listed->mode, sizeof listed->mode, spec->mode->name);
    text_copy(listed->table, sizeof listed->table, spec->name);
    listed->seats = spec->seat_count;
    for (uint32_t seat = 0; seat < spec->seat_count; seat++) {
        const Member *player = room_player(room, seat);
        if (player != NULL) {
            text_copy(listed->names[listed->names_count++], NAME_SIZE, player->name);
        }
    }
    listed->spectators = room->member_count - listed->names_count;
    join_send(join, &message);
}

void listing_send(const Server *server, NetJoin *join)
{
    const Room *busiest[MAX_LISTING + 1];
    uint32_t count = 0;
    const AccessPolicy *access = &server->config.access;
    bool lists_all = access->lists_private_rooms != NULL &&
                     access->lists_private_rooms(access->context, join->address);
    for (const Room *room = server->rooms; room != NULL; room = room->next) {
        if ((room->is_private && !lists_all) || !room_has_anyone_connected(room)) {
            continue;
        }
        uint32_t place = count;
        for (; place > 0 && busiest[place - 1]->member_count <= room->member_count; place--) {
            busiest[place] = busiest[place - 1];
        }
        busiest[place] = room;
        count += count < MAX_LISTING;
    }
    for (uint32_t i = 0; i < count; i++) {
        tell_of(busiest[i], join);
    }
}
