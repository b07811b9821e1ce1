#include "server/lobby/checkpoint.h"

#include "base/log.h"
#include "base/memory.h"
#include "game/mode.h"
#include "server/lobby/stored_lobby.h"

/* The saved room, with its result, its world and its lobby after it in one allocation. */
static SavedRoom *allocate_saved_room(const Room *room, SaveCause cause)
{
    const World *world = room_world(room);
    ByteWriter lobby = stored_lobby_encode(room);
    size_t result_size = cause == SAVE_RESULT ? sizeof(MatchResult) : 0;
    SavedRoom *saved =
        must_allocate(1, sizeof *saved + result_size + lobby.size + world_snapshot_capacity(world));
    uint8_t *rest = (uint8_t *)(saved + 1);
    saved->table = world->table;
    saved->cause = cause;
    saved->result = cause == SAVE_RESULT ? memcpy(rest, &room->match, result_size) : NULL;
    saved->world = world_export(world, rest + result_size);
    saved->lobby =
        (Bytes){memcpy(rest + result_size + saved->world.size, lobby.data, lobby.size), lobby.size};
    free(lobby.data);
    return saved;
}

SavedRoom *checkpoint_make(const Room *room, SaveCause cause)
{
    const World *world = room_world(room);
    const TableSpec *spec = &world->table->spec;
    MatchProgress progress = match_progress(world);
    SavedRoom *saved = allocate_saved_room(room, cause);
    Checkpoint *checkpoint = &saved->checkpoint;
    *checkpoint = (Checkpoint){
        .room_id = room->id,
        .is_private = room->is_private,
        .is_reserved = room->is_reserved,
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
        .is_warm_up = world->match->is_warm_up,
        .bot_count = world->match->bot_count,
    };
    text_copy(checkpoint->code, sizeof checkpoint->code, room->code);
    text_copy(checkpoint->mode, sizeof checkpoint->mode, spec->mode->name);
    text_copy(checkpoint->table, sizeof checkpoint->table, spec->name);
    for (uint32_t seat = 0; seat < spec->seat_count; seat++) {
        const SeatProgress *each = &progress.seats[seat];
        checkpoint->seats[seat] = (StoredSeat){each->occupant, each->score, each->wins,
                                               each->mode_value, each->can_set_high_score};
    }
    return saved;
}

bool checkpoint_fits(const Checkpoint *checkpoint, const Table *table)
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

World *checkpoint_world(const Checkpoint *checkpoint, const Table *table, Bytes exported,
                        uint64_t simulation_id, uint32_t seed)
{
    MatchSettings settings = {.seed = seed,
                              .score_limit = checkpoint->score_limit,
                              .first_tick = checkpoint->tick,
                              .bot_level = checkpoint->bot_level,
                              .high_score = checkpoint->high_score,
                              .bot_count = checkpoint->bot_count,
                              .is_warm_up = checkpoint->is_warm_up};
    World *world = must_have(world_create(table, &settings));
    const char *problem = checkpoint->simulation_id != simulation_id
                              ? "it was saved with another simulation"
                              : world_import(world, exported);
    if (problem != NULL) {
        log_info("room %s goes on from a fresh serve: %s", checkpoint->code, problem);
        resume_from_progress(world, checkpoint);
    }
    return world;
}
