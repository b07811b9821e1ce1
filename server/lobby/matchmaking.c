#include "server/lobby/matchmaking.h"

#include "base/log.h"
#include "game/mode.h"
#include "proto/carom/invite.h"
#include "server/lobby/guest_list.h"
#include "server/lobby/match_flow.h"
#include "server/lobby/quick_match.h"
#include "server/lobby/seating.h"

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
    } while (server_find_room(server, code) != NULL ||
             server_find_reservation(server, code) != NULL);
}

static Placement open_with_setup(Server *server, const Setup *setup, const char *code,
                                 bool is_private)
{
    Error error;
    const Table *table = server_find_table(server, setup->mode, setup->table, &error);
    if (table == NULL) {
        return refused(NET_ERROR_NO_LEVEL, "%s", error.text);
    }
    const Reservation *reservation = is_private ? server_find_reservation(server, code) : NULL;
    if (server->room_count >= server->config.live.max_rooms && reservation == NULL) {
        return refused(NET_ERROR_FULL, "the server is full: its limit is %u rooms",
                       server->config.live.max_rooms);
    }
    World *world = match_flow_first_world(server, table, setup);
    Room *room = server_open_room(server, world, code, is_private, &error);
    world_free(world);
    if (room == NULL) {
        return refused(NET_ERROR_FULL, "%s", error.text);
    }
    room->setup = *setup;
    room_choose_table(room, table);
    if (reservation != NULL) {
        server_mark_reserved(server, room, &reservation->players);
    }
    const char *kind = reservation != NULL ? "reserved" : is_private ? "private" : "public";
    const char *mode = table->spec.mode->name;
    log_event(
        &(LogEvent){
            "room_open",
            {{"room", room->code}, {"mode", mode}, {"table", table->spec.name}, {"kind", kind}}},
        "room %s opened: %s on %s, %s", room->code, mode, table->spec.name, kind);
    return (Placement){.room = room, .opened = reservation == NULL};
}

static Setup setup_of(const Join *join)
{
    Setup setup = {.bot_count = (uint32_t)min_int(join->bot_count, MAX_SEATS - 1),
                   .bot_level = (int32_t)clamp_int(join->bot_level, -1, 1)};
    text_copy(setup.mode, sizeof setup.mode, join->mode);
    text_copy(setup.table, sizeof setup.table, join->table);
    return setup;
}

/* `private_code` is NULL for a public room. */
static Placement open_room(Server *server, const Join *join, const char *private_code)
{
    Setup setup = setup_of(join);
    char public_code[ROOM_CODE_SIZE];
    invent_code(server, public_code);
    return open_with_setup(server, &setup, private_code != NULL ? private_code : public_code,
                           private_code != NULL);
}

static Placement enter(Room *room, const Join *join, const NetPublicKey *key)
{
    Error error;
    if (!guest_may_enter(room, key, &error)) {
        return refused(NET_ERROR_REFUSED, "%s", error.text);
    }
    NetFingerprint fingerprint = net_key_fingerprint(key);
    bool gets_seat = !join->spectate && room_may_seat(room, &fingerprint) &&
                     seating_free_seat(room, key) != NO_SEAT;
    if (!gets_seat && room->member_count - room_player_count(room) >= MAX_ROOM_SPECTATORS) {
        return refused(NET_ERROR_FULL, "the room is full: its limit is %d spectators",
                       MAX_ROOM_SPECTATORS);
    }
    return (Placement){.room = room};
}

/* A resuming member may create the room too, since it can be back before the host. */
bool matchmaking_may_open(const Join *join, const char *code, Error *error)
{
    return (!join->spectate && (!join->join_only || strcmp(join->resume_room, code) == 0)) ||
           fail(error, "no such room: %s. It closes when everyone has left", code);
}

static Placement place_by_code(Server *server, const Join *join, const NetPublicKey *key)
{
    char code[ROOM_CODE_SIZE];
    Error error;
    if (!room_code_parse(join->room, code, &error)) {
        return refused(NET_ERROR_BAD_REQUEST, "%s", error.text);
    }
    Room *room = server_find_room(server, code);
    if (room != NULL) {
        return enter(room, join, key);
    }
    const Reservation *reservation = server_find_reservation(server, code);
    if (reservation != NULL) {
        return open_with_setup(server, &reservation->setup, code, true);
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
    return matchmaking_may_open(join, code, &error) ? open_room(server, join, code)
                                                    : refused(NET_ERROR_NO_ROOM, "%s", error.text);
}

bool matchmaking_room_suits(const Server *server, const Room *room, const Join *join)
{
    if (strcmp(join->resume_room, room->code) == 0) {
        return true;
    }
    return join->room[0] != '\0' ? strcasecmp(join->room, room->code) == 0
                                 : quick_match_suits(server, room, join);
}

static Placement place_anywhere(Server *server, const Join *join, const NetPublicKey *key)
{
    Room *room = join->spectate ? quick_match_busiest(server, join, key)
                                : quick_match_find(server, join, key);
    if (room != NULL) {
        return enter(room, join, key);
    }
    return join->spectate ? refused(NET_ERROR_NO_ROOM, "there is no public match to watch")
                          : open_room(server, join, NULL);
}

Placement matchmaking_place(Server *server, const Join *join, const NetPublicKey *key)
{
    Room *former = server_find_room(server, join->resume_room);
    if (former != NULL) {
        return enter(former, join, key);
    }
    if (join->room[0] == '\0' && server->config.access.allows_room != NULL) {
        return refused(NET_ERROR_NO_ROOM,
                       "this server has no quick match; join with the invite for a room");
    }
    return join->room[0] != '\0' ? place_by_code(server, join, key)
                                 : place_anywhere(server, join, key);
}

/* The room may be about to be allowed, or to be opened by someone who has a ticket for that. */
static Placement open_by_ticket(Server *server, const Join *join, const Ticket *ticket)
{
    const AccessPolicy *access = &server->config.access;
    bool is_allowed =
        access->allows_room == NULL || access->allows_room(access->context, ticket->room);
    if (!is_allowed || !ticket->may_open) {
        Placement none = refused(NET_ERROR_NO_ROOM, "the room %s has closed", ticket->room);
        none.may_change = ticket->is_booked;
        return none;
    }
    const Reservation *reservation = server_find_reservation(server, ticket->room);
    bool is_private = ticket->public_table[0] == '\0';
    Setup setup = is_private && reservation != NULL ? reservation->setup : setup_of(join);
    if (!is_private) {
        setup.mode[0] = '\0';
        text_copy(setup.table, sizeof setup.table, ticket->public_table);
    }
    return open_with_setup(server, &setup, ticket->room, is_private);
}

Placement matchmaking_place_by_ticket(Server *server, const Join *join, const NetPublicKey *key,
                                      const Ticket *ticket)
{
    Room *room = server_find_room(server, ticket->room);
    if (room == NULL) {
        return open_by_ticket(server, join, ticket);
    }
    /* What the front knows of a room is up to a second old. */
    bool is_quick_match =
        join->room[0] == '\0' && !join->spectate && strcmp(join->resume_room, room->code) != 0;
    if (is_quick_match && !quick_match_has_seat(room, key)) {
        room = quick_match_find(server, join, key);
    }
    return room != NULL
               ? enter(room, join, key)
               : refused(NET_ERROR_NO_ROOM, "the room %s has no seat any more", ticket->room);
}
