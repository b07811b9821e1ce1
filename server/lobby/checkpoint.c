#include "server/lobby/checkpoint.h"

#include "base/log.h"
#include "base/memory.h"
#include "game/match.h"
#include "game/mode.h"
#include "proto/carom/invite.h"

#include <sodium.h>

static StoredSeat store_seat(const Room *room, uint32_t seat, const SeatProgress *progress)
{
    const Guest *player = room->seated[seat];
    StoredSeat stored = {progress->occupant, progress->score, progress->wins, progress->mode_value,
                         progress->can_set_high_score};
    if (player != NULL) {
        stored.key.size = KEY_BYTES;
        memcpy(stored.key.bytes, guest_key(player)->bytes, KEY_BYTES);
        text_copy(stored.name, sizeof stored.name, player->name);
        stored.place = player->place_id;
        stored.is_joining = room->schedule[seat].command == SEAT_JOIN;
    }
    return stored;
}

SavedRoom *checkpoint_make(const Room *room)
{
    const World *world = room->authority.world;
    const TableSpec *spec = &world->table->spec;
    MatchProgress progress = match_progress(world);
    SavedRoom *saved = must_allocate(1, sizeof *saved + world_snapshot_capacity(world));
    saved->table = world->table;
    saved->world_size = world_export(world, saved->world).size;
    Checkpoint *checkpoint = &saved->checkpoint;
    *checkpoint = (Checkpoint){
        .room_id = room->id,
        .is_private = room->is_private,
        .simulation_id = room->simulation_id,
        .tick = world->match->tick,
        .match_number = progress.number,
        .phase = progress.phase,
        .phase_ticks = progress.phase_ticks,
        .winner = progress.winner,
        .turn = progress.turn,
        .high_score = world->match->high_score,
        .score_limit = world->match->score_limit,
        .bot_level = world->seats[0].skill - SKILL_NORMAL,
        .seats_count = (pb_size_t)spec->seat_count,
    };
    text_copy(checkpoint->code, sizeof checkpoint->code, room->code);
    text_copy(checkpoint->mode, sizeof checkpoint->mode, spec->mode->name);
    text_copy(checkpoint->table, sizeof checkpoint->table, spec->name);
    for (uint32_t seat = 0; seat < spec->seat_count; seat++) {
        checkpoint->seats[seat] = store_seat(room, seat, &progress.seats[seat]);
    }
    return saved;
}

static bool is_possible(const Checkpoint *checkpoint, const Table *table)
{
    uint32_t seats = table->spec.seat_count;
    bool is_valid = checkpoint->seats_count == seats && checkpoint->phase <= PHASE_RESULT &&
                    checkpoint->score_limit <= MAX_SCORE_LIMIT &&
                    (checkpoint->winner < seats || checkpoint->winner == NO_SEAT);
    for (uint32_t seat = 0; is_valid && seat < seats; seat++) {
        is_valid = checkpoint->seats[seat].occupant <= OCCUPANT_STAND_IN;
    }
    return is_valid;
}

static void resume_from_progress(World *world, const Checkpoint *checkpoint)
{
    MatchProgress progress = {.number = checkpoint->match_number,
                              .phase = checkpoint->phase,
                              .phase_ticks = checkpoint->phase_ticks,
                              .winner = checkpoint->winner,
                              .turn = checkpoint->turn};
    for (pb_size_t i = 0; i < checkpoint->seats_count; i++) {
        const StoredSeat *seat = &checkpoint->seats[i];
        progress.seats[i] = (SeatProgress){seat->occupant, seat->score, seat->wins,
                                           seat->mode_value, seat->can_set_high_score};
    }
    match_resume(world, &progress);
}

static void restore_world(Room *room, const Checkpoint *checkpoint, Bytes blob)
{
    World *world = room->authority.world;
    const char *problem = checkpoint->simulation_id != room->simulation_id
                              ? "it was saved with another simulation"
                              : world_import(world, blob);
    if (problem != NULL) {
        log_info("room %s goes on from a fresh serve: %s", room->code, problem);
        resume_from_progress(world, checkpoint);
    }
    authority_restart(&room->authority);
}

/* NULL for a seat that no player has. */
static Guest *guest_for(const StoredSeat *seat)
{
    if (seat->key.size != KEY_BYTES) {
        return NULL;
    }
    Guest *guest = must_allocate(1, sizeof *guest);
    guest->peer = NO_PEER;
    guest->is_admitted = guest->wants_seat = guest->is_restored = true;
    guest->place_id = seat->place;
    memcpy(guest->handshake.remote_static.bytes, seat->key.bytes, KEY_BYTES);
    text_clean(guest->name, sizeof guest->name, seat->name, MAX_NAME_CHARACTERS);
    return guest;
}

Room *checkpoint_restore(const ServerConfig *config, const Checkpoint *checkpoint,
                         const Table *table, Bytes world, Error *error)
{
    char code[ROOM_CODE_SIZE];
    if (!room_code_parse(checkpoint->code, code, error) || !is_possible(checkpoint, table)) {
        fail(error, "it does not describe a room on its table");
        return NULL;
    }
    MatchSettings settings = {randombytes_random(), checkpoint->score_limit, checkpoint->tick,
                              checkpoint->bot_level, checkpoint->high_score};
    Room *room = room_create(config, code, checkpoint->is_private, table, &settings);
    room->id = checkpoint->room_id;
    room->state = ROOM_RESTORED;
    restore_world(room, checkpoint, world);
    for (uint32_t seat = 0; seat < checkpoint->seats_count; seat++) {
        room_restore_seat(room, seat, guest_for(&checkpoint->seats[seat]),
                          checkpoint->seats[seat].is_joining);
    }
    return room;
}
