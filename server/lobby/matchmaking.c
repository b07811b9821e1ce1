#include "server/lobby/matchmaking.h"

#include "base/log.h"
#include "base/memory.h"
#include "game/mode.h"
#include "proto/carom/invite.h"

#include <strings.h>

static PRINTF_LIKE(2) Placement refused(NetError reason, const char *format, ...)
{
    Placement placement = {.reason = reason};
    va_list arguments;
    va_start(arguments, format);
    text_vformat(placement.refusal.text, sizeof placement.refusal.text, format, arguments);
    va_end(arguments);
    return placement;
}

static void invent_code(Server *server, char code[ROOM_CODE_SIZE])
{
    static const char alphabet[] = ROOM_CODE_ALPHABET;
    enum { LENGTH = 5 };
    do {
        for (int i = 0; i < LENGTH; i++) {
            code[i] = alphabet[random_below(&server->random, sizeof alphabet - 1)];
        }
        code[LENGTH] = '\0';
    } while (server_find_room(server, code) != NULL);
}

static Placement open_room(Server *server, const Join *join, const char *private_code)
{
    const ServerConfig *config = &server->config;
    const Table *table = catalog_find(config->catalog, join->mode, join->table);
    if (table == NULL) {
        char tables[256];
        catalog_describe(config->catalog, tables, sizeof tables);
        return refused(NET_ERROR_NO_LEVEL, "the server has no such mode or table; it has %s",
                       tables);
    }
    if (server->room_count >= config->max_rooms) {
        return refused(NET_ERROR_FULL, "the server is full: its limit is %u rooms",
                       config->max_rooms);
    }
    char public_code[ROOM_CODE_SIZE];
    invent_code(server, public_code);
    MatchSettings settings = {random_next(&server->random), config->score_limit, config->first_tick,
                              join->bot_level};
    if (config->storage.high_score != NULL) {
        settings.high_score = config->storage.high_score(config->storage.context, table);
    }
    bool is_private = private_code != NULL;
    World *world = must_have(world_create(table, &settings));
    Error error;
    Room *room = server_open_room(server, world, is_private ? private_code : public_code,
                                  is_private, &error);
    world_free(world);
    if (room == NULL) {
        return refused(NET_ERROR_FULL, "%s", error.text);
    }
    log_info("room %s opened: %s on %s, %s", room->code, table->spec.mode->name, table->spec.name,
             is_private ? "private" : "public");
    return (Placement){.room = room, .opened = true};
}

static Placement enter(Room *room, const Join *join)
{
    bool gets_seat = !join->spectate && room_has_free_seat(room);
    if (!gets_seat && room->member_count - room_player_count(room) >= MAX_ROOM_SPECTATORS) {
        return refused(NET_ERROR_FULL, "the room is full: its limit is %d spectators",
                       MAX_ROOM_SPECTATORS);
    }
    return (Placement){.room = room};
}

static Placement place_by_code(Server *server, const Join *join)
{
    char code[ROOM_CODE_SIZE];
    Error error;
    if (!room_code_parse(join->room, code, &error)) {
        return refused(NET_ERROR_BAD_REQUEST, "%s", error.text);
    }
    Room *room = server_find_room(server, code);
    if (room != NULL) {
        return enter(room, join);
    }
    const AccessPolicy *access = &server->config.access;
    if (access->allows_room != NULL) {
        Placement none = refused(
            NET_ERROR_NO_ROOM,
            "no such room: %s. This server opens only the rooms that are allocated to it", code);
        none.may_change = true;
        return !join->spectate && access->allows_room(access->context, code)
                   ? open_room(server, join, code)
                   : none;
    }
    /* Those who were in it may be back before its host. */
    bool was_there = strcmp(join->resume_room, code) == 0;
    if ((join->join_only && !was_there) || join->spectate) {
        return refused(NET_ERROR_NO_ROOM, "no such room: %s. It closes when everyone has left",
                       code);
    }
    return open_room(server, join, code);
}

static bool name_suits(const char *wanted, const char *name)
{
    return wanted[0] == '\0' || strcasecmp(wanted, name) == 0;
}

bool matchmaking_room_suits(const Server *server, const Room *room, const Join *join)
{
    if (strcmp(join->resume_room, room->code) == 0) {
        return true;
    }
    if (join->room[0] != '\0') {
        return strcasecmp(join->room, room->code) == 0;
    }
    /* A player who names nothing gets the first mode, and a spectator any. */
    const char *mode = join->mode;
    if (mode[0] == '\0' && join->table[0] == '\0' && !join->spectate) {
        mode = server->config.catalog->tables[0]->spec.mode->name;
    }
    const TableSpec *spec = &room->table->spec;
    return !room->is_private && name_suits(mode, spec->mode->name) &&
           name_suits(join->table, spec->name);
}

/* The busiest room that suits, so that people meet people. */
static Placement place_anywhere(Server *server, const Join *join)
{
    Room *best = NULL;
    for (Room *room = server->rooms; room != NULL; room = room->next) {
        if (matchmaking_room_suits(server, room, join) && room_has_anyone_connected(room) &&
            (join->spectate || room->state != ROOM_RESTORED) &&
            (join->spectate || room_has_free_seat(room)) &&
            (best == NULL || room_player_count(room) >= room_player_count(best))) {
            best = room;
        }
    }
    if (best != NULL) {
        return enter(best, join);
    }
    return join->spectate ? refused(NET_ERROR_NO_ROOM, "there is no public match to watch")
                          : open_room(server, join, NULL);
}

Placement matchmaking_place(Server *server, const Join *join)
{
    Room *former = server_find_room(server, join->resume_room);
    if (former != NULL) {
        return enter(former, join);
    }
    if (join->room[0] == '\0' && server->config.access.allows_room != NULL) {
        return refused(NET_ERROR_NO_ROOM,
                       "this server has no quick match; join with the invite for a room");
    }
    return join->room[0] != '\0' ? place_by_code(server, join) : place_anywhere(server, join);
}
