#include "server/lobby/matchmaking.h"

#include "base/log.h"
#include "game/mode.h"
#include "proto/carom/invite.h"

#include <strings.h>

static PRINTF_LIKE(2) Placement refused(Reason reason, const char *format, ...)
{
    Placement placement = {.reason = reason};
    va_list arguments;
    va_start(arguments, format);
    text_vformat(placement.refusal.text, sizeof placement.refusal.text, format, arguments);
    va_end(arguments);
    return placement;
}

Room *lobby_find_room(const Lobby *lobby, const char *code)
{
    Room *room = lobby->rooms;
    while (room != NULL && strcmp(room->code, code) != 0) {
        room = room->next;
    }
    return room;
}

/* No vowels, so that a code is no word, and nothing that is misread as something else. */
static void invent_code(Lobby *lobby, char code[ROOM_CODE_SIZE])
{
    static const char alphabet[] = "BCDFGHJKLMNPQRTVWXZ23479";
    enum { LENGTH = 5 };
    do {
        for (int i = 0; i < LENGTH; i++) {
            code[i] = alphabet[random_below(&lobby->random, sizeof alphabet - 1)];
        }
        code[LENGTH] = '\0';
    } while (lobby_find_room(lobby, code) != NULL);
}

void lobby_add(Lobby *lobby, Room *room)
{
    room->stats = lobby->stats;
    room->next = lobby->rooms;
    lobby->rooms = room;
    lobby->room_count++;
}

static Placement open_room(Lobby *lobby, const Join *join, const char *private_code)
{
    const ServerConfig *config = lobby->config;
    const Table *table = catalog_find(config->catalog, join->mode, join->table);
    if (table == NULL) {
        char tables[256];
        catalog_describe(config->catalog, tables, sizeof tables);
        return refused(REASON_NO_SUCH_TABLE, "the server has no such mode or table; it has %s",
                       tables);
    }
    if (lobby->room_count >= config->max_rooms) {
        return refused(REASON_FULL, "the server is full: its limit is %u rooms", config->max_rooms);
    }
    char public_code[ROOM_CODE_SIZE];
    invent_code(lobby, public_code);
    MatchSettings settings = {random_next(&lobby->random), config->score_limit, config->first_tick,
                              join->bot_level};
    if (config->storage.high_score != NULL) {
        settings.high_score = config->storage.high_score(config->storage.context, table);
    }
    bool is_private = private_code != NULL;
    Room *room =
        room_create(config, is_private ? private_code : public_code, is_private, table, &settings);
    lobby_add(lobby, room);
    log_info("room %s opened: %s on %s, %s", room->code, table->spec.mode->name, table->spec.name,
             is_private ? "private" : "public");
    return (Placement){.room = room, .opened = true};
}

static Placement enter(Room *room, const Join *join)
{
    bool gets_seat = !join->spectate && room_has_free_seat(room);
    if (!gets_seat && room->guest_count - room_player_count(room) >= MAX_ROOM_SPECTATORS) {
        return refused(REASON_FULL, "the room is full: its limit is %d spectators",
                       MAX_ROOM_SPECTATORS);
    }
    return (Placement){.room = room};
}

static Placement place_by_code(Lobby *lobby, const Join *join)
{
    char code[ROOM_CODE_SIZE];
    Error error;
    if (!room_code_parse(join->room, code, &error)) {
        return refused(REASON_BAD_REQUEST, "%s", error.text);
    }
    Room *room = lobby_find_room(lobby, code);
    if (room != NULL) {
        return enter(room, join);
    }
    const AccessPolicy *access = &lobby->config->access;
    if (access->allows_room != NULL) {
        Placement none = refused(
            REASON_NO_SUCH_ROOM,
            "no such room: %s. This server opens only the rooms that are allocated to it", code);
        none.may_change = true;
        return !join->spectate && access->allows_room(access->context, code)
                   ? open_room(lobby, join, code)
                   : none;
    }
    /* Those who were in it may be back before its host. */
    bool was_there = strcmp(join->resume_room, code) == 0;
    if ((join->join_only && !was_there) || join->spectate) {
        return refused(REASON_NO_SUCH_ROOM, "no such room: %s. It closes when everyone has left",
                       code);
    }
    return open_room(lobby, join, code);
}

static bool name_suits(const char *wanted, const char *name)
{
    return wanted[0] == '\0' || strcasecmp(wanted, name) == 0;
}

bool lobby_room_suits(const Lobby *lobby, const Room *room, const Join *join)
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
        mode = lobby->config->catalog->tables[0]->spec.mode->name;
    }
    const TableSpec *spec = &room_table(room)->spec;
    return !room->is_private && name_suits(mode, spec->mode->name) &&
           name_suits(join->table, spec->name);
}

/* The busiest room that suits, so that people meet people. */
static Placement place_anywhere(Lobby *lobby, const Join *join)
{
    Room *best = NULL;
    for (Room *room = lobby->rooms; room != NULL; room = room->next) {
        if (lobby_room_suits(lobby, room, join) && room_has_anyone_connected(room) &&
            (join->spectate || room->state != ROOM_RESTORED) &&
            (join->spectate || room_has_free_seat(room)) &&
            (best == NULL || room_player_count(room) >= room_player_count(best))) {
            best = room;
        }
    }
    if (best != NULL) {
        return enter(best, join);
    }
    return join->spectate ? refused(REASON_NO_SUCH_ROOM, "there is no public match to watch")
                          : open_room(lobby, join, NULL);
}

Placement lobby_place(Lobby *lobby, const Join *join)
{
    Room *former = lobby_find_room(lobby, join->resume_room);
    if (former != NULL) {
        return enter(former, join);
    }
    if (join->room[0] == '\0' && lobby->config->access.allows_room != NULL) {
        return refused(REASON_NO_SUCH_ROOM,
                       "this server has no quick match; join with the invite for a room");
    }
    return join->room[0] != '\0' ? place_by_code(lobby, join) : place_anywhere(lobby, join);
}

Guest *lobby_find_guest(const Lobby *lobby, const PublicKey *key)
{
    for (const Room *room = lobby->rooms; room != NULL; room = room->next) {
        for (Guest *guest = room->guests; guest != NULL; guest = guest->next_in_room) {
            if (key_equal(guest_key(guest), key)) {
                return guest;
            }
        }
    }
    return NULL;
}

void lobby_remove(Lobby *lobby, Guest *guest)
{
    Room *room = guest->room;
    room_remove(room, guest);
    if (room->guest_count > 0) {
        return;
    }
    Room **place = &lobby->rooms;
    while (*place != room) {
        place = &(*place)->next;
    }
    *place = room->next;
    lobby->room_count--;
    log_info("room %s closed", room->code);
    room_free(room);
}
