#include "server/lobby/rooms.h"

#include "base/log.h"
#include "server/lobby/results.h"
#include "server/lobby/room_recorder.h"

Room *server_find_room(const Server *server, const char *code)
{
    Room *room = server->rooms;
    while (room != NULL && strcmp(room->code, code) != 0) {
        room = room->next;
    }
    return room;
}

Reservation *server_find_reservation(const Server *server, const char *code)
{
    for (uint32_t i = 0; i < server->reservation_count; i++) {
        if (strcmp(server->reservations[i].code, code) == 0) {
            return &server->reservations[i];
        }
    }
    return NULL;
}

const Table *server_find_table(const Server *server, const char *mode, const char *name,
                               Error *error)
{
    const Table *table = catalog_find(server->config.catalog, mode, name);
    if (table == NULL) {
        char tables[256];
        catalog_describe(server->config.catalog, tables, sizeof tables);
        fail(error, "the server has no such mode or table; it has %s", tables);
    }
    return table;
}

Room *server_open_room(Server *server, const World *world, const char *code, bool is_private,
                       Error *error)
{
    Room *room = room_create(server->net, world, error);
    if (room != NULL) {
        text_copy(room->code, sizeof room->code, code);
        room->is_private = is_private;
        room->is_rated = !is_private && server->config.rates_matches;
        room_choose_table(room, world->table);
        room->simulation_id = server->config.catalog->simulation_id;
        room->recorder.storage = &server->config.storage;
        room->next = server->rooms;
        server->rooms = room;
        server->room_count++;
    }
    return room;
}

void server_mark_reserved(const Server *server, Room *room, const PlayerList *players)
{
    room->is_reserved = true;
    room->is_rated = server->config.rates_matches;
    room->players = *players;
}

void server_close_room_if_empty(Server *server, Room *room)
{
    /* By the library's list, which has a newcomer a moment before Carom's does. */
    if (net_room_next_member(room->net, NULL) != NULL) {
        return;
    }
    Room **link = &server->rooms;
    while (*link != room) {
        link = &(*link)->next;
    }
    *link = room->next;
    server->room_count--;
    log_event(&(LogEvent){"room_close", {{"room", room->code}}}, "room %s closed", room->code);
    results_close(room);
    room_recorder_close(room);
    room_free(room);
}

void server_empty_room(Room *room, NetError reason, const char *text)
{
    results_abandon(room);
    for (Member *member = room->members, *next; member != NULL; member = next) {
        next = member->next;
        net_member_remove(member->net, reason, text);
    }
}
