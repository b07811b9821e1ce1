#include "server/fleet/fleet_moderation.h"

void fleet_each_room(const Directory *directory, RoomVisit *visit, void *context)
{
    for (const GameServer *server = directory->servers; server != NULL; server = server->next) {
        for (uint32_t i = 0; i < server->census.room_count; i++) {
            RoomInfo info = census_room_info(&server->census, &server->census.rooms[i]);
            info.server = server->listing.name;
            visit(context, &info);
        }
    }
}

static void each_place(const Directory *directory, void (*visit)(void *context, Location place),
                       void *context)
{
    for (GameServer *server = directory->servers; server != NULL; server = server->next) {
        const Census *census = &server->census;
        for (uint32_t i = 0; i < census->room_count; i++) {
            CensusRoom *room = &census->rooms[i];
            for (uint32_t j = 0; j < room->member_count; j++) {
                visit(context, (Location){server, room, &census->members[room->first_member + j]});
            }
        }
    }
}

typedef struct MemberVisitor {
    MemberVisit *visit;
    void *context;
} MemberVisitor;

static void show_member(void *context, Location place)
{
    const MemberVisitor *visitor = context;
    MemberInfo info = census_member_info(place.room, place.member);
    info.server = place.server->listing.name;
    visitor->visit(visitor->context, &info);
}

void fleet_each_member(const Directory *directory, MemberVisit *visit, void *context)
{
    each_place(directory, show_member, &(MemberVisitor){visit, context});
}

void fleet_remove(Location member, NetError reason, const char *text)
{
    FleetOrder order = {.which_kind = FleetOrder_remove_tag, .kind.remove.reason = reason};
    Removal *removal = &order.kind.remove;
    text_copy(removal->key, sizeof removal->key, member.member->key);
    text_copy(removal->room, sizeof removal->room, member.room->report.code);
    text_copy(removal->text, sizeof removal->text, text);
    game_server_order(member.server, &order);
}

typedef struct Expulsion {
    AccessPolicy access;
    NetError reason;
    uint32_t count;
} Expulsion;

static void expel_unless_admitted(void *context, Location place)
{
    Expulsion *expulsion = context;
    MemberInfo info = census_member_info(place.room, place.member);
    Error why;
    if (!expulsion->access.admits(expulsion->access.context, &info.key, info.address, &why)) {
        fleet_remove(place, expulsion->reason, why.text);
        expulsion->count++;
    }
}

uint32_t fleet_expel(Directory *directory, AccessPolicy access, NetError reason)
{
    Expulsion expulsion = {access, reason};
    each_place(directory, expel_unless_admitted, &expulsion);
    return expulsion.count;
}

bool fleet_close_room(Directory *directory, const char *code)
{
    FleetOrder order = {.which_kind = FleetOrder_close_tag};
    text_copy(order.kind.close, sizeof order.kind.close, code);
    bool is_found = false;
    for (GameServer *server = directory->servers; server != NULL; server = server->next) {
        if (census_find_room(&server->census, code) != NULL) {
            game_server_order(server, &order);
            is_found = true;
        }
    }
    return is_found;
}

static void send_notice(GameServer *server, const char *key, const char *room, const char *text)
{
    FleetOrder order = {.which_kind = FleetOrder_notice_tag};
    FleetNotice *notice = &order.kind.notice;
    text_copy(notice->key, sizeof notice->key, key);
    text_copy(notice->room, sizeof notice->room, room);
    text_copy(notice->text, sizeof notice->text, text);
    game_server_order(server, &order);
}

void fleet_tell(Directory *directory, const NetFingerprint *key, const char *text)
{
    Location place = directory_find_member(directory, key);
    if (place.server != NULL) {
        send_notice(place.server, key->text, "", text);
    }
}

uint32_t fleet_say(Directory *directory, const char *room_code, const char *text)
{
    uint32_t count = 0;
    for (GameServer *server = directory->servers; server != NULL; server = server->next) {
        const CensusRoom *room =
            room_code != NULL ? census_find_room(&server->census, room_code) : NULL;
        if (room_code == NULL || room != NULL) {
            send_notice(server, "", room != NULL ? room_code : "", text);
            count += room != NULL ? room->connected : server->census.connected;
        }
    }
    return count;
}
