#include "server/lobby/restart.h"

#include "base/log.h"
#include "netcode/server/disconnect.h"
#include "server/lobby/checkpoint.h"

void server_drain(Server *server)
{
    server->is_draining = true;
}

bool server_is_drained(const Server *server)
{
    for (const Room *room = server->lobby.rooms; room != NULL; room = room->next) {
        if (!room_is_paused(room) && room_player_count(room) > 0 &&
            room_has_anyone_connected(room)) {
            return false;
        }
    }
    return true;
}

void server_shut_down(Server *server)
{
    server->is_shutting_down = true;
    for (Room *room = server->lobby.rooms; room != NULL; room = room->next) {
        journal_suspend(room);
    }
    departure_clear(server,
                    server->config.storage.restores_rooms ? REASON_RESTART : REASON_SHUTDOWN,
                    server->config.goodbye);
    link_flush(server->config.link);
}

/* A player who changed rooms just before a crash can be in the checkpoints of both. */
static Checkpoint without_those_here(const Server *server, Checkpoint checkpoint)
{
    for (StoredSeat *seat = checkpoint.seats; seat < checkpoint.seats + checkpoint.seats_count;
         seat++) {
        PublicKey key;
        memcpy(key.bytes, seat->key.bytes, KEY_BYTES);
        if (lobby_find_guest(&server->lobby, &key) != NULL) {
            seat->key.size = 0;
        }
    }
    return checkpoint;
}

bool server_restore_room(Server *server, const Checkpoint *checkpoint, const Table *table,
                         Bytes world, Error *error)
{
    if (lobby_find_room(&server->lobby, checkpoint->code) != NULL) {
        const StorageHooks *storage = &server->config.storage;
        if (storage->forget != NULL) {
            storage->forget(storage->context, checkpoint->room_id);
        }
        return true; /* a later room has its code */
    }
    Checkpoint usable = without_those_here(server, *checkpoint);
    Room *room = checkpoint_restore(&server->config, &usable, table, world, error);
    if (room == NULL) {
        return false;
    }
    if (room->guests == NULL) {
        room_free(room);
        return true;
    }
    for (Guest *guest = room->guests; guest != NULL; guest = guest->next_in_room) {
        guest->heard_us = server->now_us + AWAIT_RESTART_US - HOLD_PLACE_US;
        server->stats.held_places++;
    }
    lobby_add(&server->lobby, room);
    server->stats.rooms = server->lobby.room_count;
    log_info("room %s restored at tick %u", room->code, room_now(room));
    return true;
}

/* Someone new does not start the match without its players, unless their time is up. */
static bool has_player_to_go_on(const Room *room)
{
    bool is_any_back = false;
    bool is_any_new = false;
    bool is_any_awaited = false;
    for (const Guest *guest = room->guests; guest != NULL; guest = guest->next_in_room) {
        bool is_playing = guest->seat != NO_SEAT && guest_is_connected(guest);
        is_any_back |= is_playing && guest->is_restored;
        is_any_new |= is_playing && !guest->is_restored;
        is_any_awaited |= guest->is_restored && !guest_is_connected(guest);
    }
    return is_any_back || (is_any_new && !is_any_awaited);
}

/* Play goes on after a countdown, and the others now have only the usual time to come back. */
static void wake(const Server *server, Room *room)
{
    room->state = ROOM_OPEN;
    room->will_interrupt = room->roster_changed = true;
    for (Guest *guest = room->guests; guest != NULL; guest = guest->next_in_room) {
        guest->heard_us = min_int(guest->heard_us, server->now_us);
    }
}

void restart_tend_room(const Server *server, Room *room)
{
    if (room->state == ROOM_RESTORED && has_player_to_go_on(room)) {
        wake(server, room);
    }
    if (room->state != ROOM_RESTORED && server->is_draining) {
        room_drain(room);
    }
}
