#include "server/lobby/checkpoint.h"

#include "base/log.h"
#include "base/memory.h"
#include "game/mode.h"

static StoredSeat store_seat(const Room *room, uint32_t seat, const SeatProgress *progress)
{
    const Member *player = room_player(room, seat);
    StoredSeat stored = {progress->occupant, progress->score, progress->wins, progress->mode_value,
                         progress->can_set_high_score};
    if (player != NULL) {
        NetMemberInfo info = net_member_info(player->net);
        stored.key.size = NET_KEY_SIZE;
        memcpy(stored.key.bytes, info.key.bytes, NET_KEY_SIZE);
        text_copy(stored.name, sizeof stored.name, player->name);
        stored.place = info.id;
        stored.is_joining = net_room_pending_change(room->net, seat) == NET_SLOT_JOINED;
    }
    return stored;
}

SavedRoom *checkpoint_make(const Room *room)
{
    const World *world = room_world(room);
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
    MatchSettings settings = {seed, checkpoint->score_limit, checkpoint->tick,
                              checkpoint->bot_level, checkpoint->high_score};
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
