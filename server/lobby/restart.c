#include "server/lobby/restart.h"

#include "base/log.h"
#include "base/scalar.h"
#include "proto/carom/invite.h"
#include "server/lobby/checkpoint.h"
#include "server/lobby/scoresheet.h"
#include "server/lobby/stored_lobby.h"

#include <stdlib.h>

static void restore_lobby(const Server *server, Room *room, const StoredLobby *lobby,
                          const SavedRoom *saved)
{
    if (saved->checkpoint.is_reserved) {
        PlayerList players = stored_lobby_players(lobby);
        server_mark_reserved(server, room, &players);
    }
    stored_lobby_restore(room, lobby, AWAIT_RESTART_US, server->now_us - saved->age_s * SECOND_US);
    room->chat.now_us = server->now_us;
    const Table *next = catalog_find(server->config.catalog, room->setup.mode, room->setup.table);
    room_choose_table(room, next != NULL ? next : room_table(room));
    room->is_setup_new = true;
    /* 1.0 kept no scoresheet, so one begins here. */
    const Match *match = room_world(room)->match;
    if (!lobby->has_match) {
        room->match.match_number = match->number - (match->phase != PHASE_RESULT);
    }
    if (!lobby->has_match && match->phase == PHASE_PLAY) {
        scoresheet_open(room);
    }
}

bool restart_restore_room(Server *server, const SavedRoom *saved, Error *error)
{
    const Checkpoint *checkpoint = &saved->checkpoint;
    char code[ROOM_CODE_SIZE];
    if (!room_code_parse(checkpoint->code, code, error) ||
        !checkpoint_fits(checkpoint, saved->table)) {
        return fail(error, "it does not describe a room on its table");
    }
    StoredLobby *lobby = stored_lobby_decode(saved->lobby, checkpoint);
    if (lobby == NULL) {
        return fail(error, "its list of people is malformed");
    }
    /* A later room has its code, so it closes at once, and its match gets a result. */
    lobby->members_count = server_find_room(server, code) != NULL ? 0 : lobby->members_count;
    World *world =
        checkpoint_world(checkpoint, saved->table, saved->world,
                         server->config.catalog->simulation_id, random_next(&server->random));
    Room *room = server_open_room(server, world, code, checkpoint->is_private, error);
    world_free(world);
    if (room != NULL) {
        room->id = checkpoint->room_id;
        room_set_state(room, ROOM_RESTORED);
        restore_lobby(server, room, lobby, saved);
        if (room->members != NULL) {
            log_event(&(LogEvent){"room_restore", {{"room", room->code}}},
                      "room %s restored at tick %u", room->code, net_room_tick(room->net));
        }
        server_close_room_if_empty(server, room);
    }
    free(lobby);
    return room != NULL;
}

/* A match does not go on without its players, unless their time is up. */
static bool has_someone_to_go_on(const Room *room)
{
    for (uint32_t seat = 0; seat < room_seat_count(room); seat++) {
        const Member *player = room_player(room, seat);
        if (player != NULL && member_is_connected(player)) {
            return true;
        }
    }
    return room_has_anyone_connected(room) && (!room->is_under_way || room_player_count(room) == 0);
}

/* Play goes on after a countdown, and the others now have only the usual time to come back. */
static void wake(Room *room)
{
    room_set_state(room, ROOM_OPEN);
    for (const Member *member = room->members; member != NULL; member = member->next) {
        if (net_member_info(member->net).hold_left_us > HOLD_PLACE_US) {
            net_member_set_hold(member->net, HOLD_PLACE_US);
        }
    }
}

/* Lets the room finish the match that it is playing, and start no other. */
static void drain(Room *room)
{
    enum { SHOW_RESULT_TICKS = 2 * TICKS_PER_SECOND };
    bool is_over = room_phase(room) == ROOM_RESULT
                       ? room_world(room)->match->phase_ticks >= SHOW_RESULT_TICKS
                       : !room->is_under_way;
    room_set_state(room, is_over ? ROOM_DRAINED : ROOM_LAST_MATCH);
}

void restart_before_tick(const Server *server, Room *room)
{
    if (room->state == ROOM_RESTORED && has_someone_to_go_on(room)) {
        wake(room);
    }
    if (room->state != ROOM_RESTORED && server->is_draining) {
        drain(room);
    }
}
