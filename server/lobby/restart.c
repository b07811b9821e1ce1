#include "server/lobby/restart.h"

#include "base/log.h"
#include "base/scalar.h"
#include "proto/carom/invite.h"
#include "server/lobby/checkpoint.h"

/* A player who changed rooms just before a crash can be in the checkpoints of both. The library
 * refuses the second place. */
static void restore_seat(Room *room, uint32_t seat, const StoredSeat *stored)
{
    NetPublicKey key;
    memcpy(key.bytes, stored->key.bytes, sizeof key.bytes);
    NetMember *net = stored->key.size == NET_KEY_SIZE
                         ? net_room_restore_member(room->net, &key, stored->place, seat,
                                                   stored->is_joining, AWAIT_RESTART_US)
                         : NULL;
    if (net != NULL) {
        char name[NAME_SIZE];
        text_clean(name, sizeof name, stored->name, MAX_NAME_CHARACTERS);
        room_add(room, net, name, true)->is_restored = true;
    }
}

bool restart_restore_room(Server *server, const Checkpoint *checkpoint, const Table *table,
                          Bytes world, Error *error)
{
    const StorageHooks *storage = &server->config.storage;
    char code[ROOM_CODE_SIZE];
    if (!room_code_parse(checkpoint->code, code, error) || !checkpoint_fits(checkpoint, table)) {
        return fail(error, "it does not describe a room on its table");
    }
    if (server_find_room(server, code) != NULL) {
        if (storage->forget != NULL) {
            storage->forget(storage->context, checkpoint->room_id);
        }
        return true; /* a later room has its code */
    }
    World *restored =
        checkpoint_world(checkpoint, table, world, server->config.catalog->simulation_id,
                         random_next(&server->random));
    Room *room = server_open_room(server, restored, code, checkpoint->is_private, error);
    world_free(restored);
    if (room == NULL) {
        return false;
    }
    room->id = checkpoint->room_id;
    room_set_state(room, ROOM_RESTORED);
    for (uint32_t seat = 0; seat < checkpoint->seats_count; seat++) {
        restore_seat(room, seat, &checkpoint->seats[seat]);
    }
    if (room->members != NULL) {
        log_info("room %s restored at tick %u", room->code, net_room_tick(room->net));
    }
    server_close_room_if_empty(server, room);
    return true;
}

/* Someone new does not start the match without its players, unless their time is up. */
static bool has_player_to_go_on(const Room *room)
{
    bool is_any_back = false;
    bool is_any_new = false;
    bool is_any_awaited = false;
    for (const Member *member = room->members; member != NULL; member = member->next) {
        bool is_playing = member_seat(member) != NO_SEAT && member_is_connected(member);
        is_any_back |= is_playing && member->is_restored;
        is_any_new |= is_playing && !member->is_restored;
        is_any_awaited |= member->is_restored && !member_is_connected(member);
    }
    return is_any_back || (is_any_new && !is_any_awaited);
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
    /* Long enough to see the result, and short of a rematch or a change of seats. */
    enum { SHOW_RESULT_TICKS = 2 * TICKS_PER_SECOND };
    const Match *match = room_world(room)->match;
    bool is_over = match->phase == PHASE_COUNTDOWN ||
                   (match->phase == PHASE_RESULT && match->phase_ticks >= SHOW_RESULT_TICKS);
    room_set_state(room, is_over ? ROOM_DRAINED : ROOM_LAST_MATCH);
}

void restart_before_tick(const Server *server, Room *room)
{
    if (room->state == ROOM_RESTORED && has_player_to_go_on(room)) {
        wake(room);
    }
    if (room->state != ROOM_RESTORED && server->is_draining) {
        drain(room);
    }
}
