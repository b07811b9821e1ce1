#include "replay/verify.h"

#include "base/memory.h"
#include "game/match.h"
#include "replay/record.h"
#include "replay/segment.h"

#include <inttypes.h>

typedef struct Verifier {
    World *world;
    uint8_t *snapshot;
    ColumnBlock *block;
} Verifier;

static uint64_t hash_now(const Verifier *verifier)
{
    return snapshot_hash(world_save(verifier->world, verifier->snapshot));
}

static bool view_matches_world(const Verifier *verifier, const Chunk *chunk, uint32_t row)
{
    ColumnBlock *block = verifier->block;
    View views[2] = {chunk->views[row]};
    view_of_world(verifier->world, &views[1]);
    for (uint32_t i = 0; i < 2; i++) {
        row_of_view(block, i, INTO_BLOCK,
                    (ViewLayout){verifier->world->table, chunk->head.balls, REPLAY_FORMAT},
                    &views[i]);
    }
    uint32_t column = 0;
    while (column < block->columns && block->cells[column][0] == block->cells[column][1]) {
        column++;
    }
    return column == block->columns;
}

/* Simulates a chunk. Returns NULL, or else what is wrong, with `*row` at the tick where it is. */
static const char *verify_chunk(const Verifier *verifier, const Chunk *chunk, bool is_first,
                                uint32_t *row)
{
    World *world = verifier->world;
    bool follows_on = !is_first && world->match->tick == chunk->head.first_tick;
    uint64_t reached = hash_now(verifier);
    if (world_import(world, chunk->keyframe) != NULL ||
        world->match->tick != chunk->head.first_tick) {
        return "the keyframe is no world of that tick";
    }
    if (follows_on && hash_now(verifier) != reached) {
        return "the keyframe is not where the chunk before it led";
    }
    uint32_t hashes[MAX_BLOCK_ROWS];
    for (; *row < chunk->head.ticks; ++*row) {
        match_step(world, &chunk->inputs[*row], &(Events){0});
        hashes[*row] = (uint32_t)hash_now(verifier);
        if ((uint16_t)hashes[*row] != chunk->hashes[*row]) {
            return "the inputs do not lead to the recorded hash";
        }
        if (!view_matches_world(verifier, chunk, *row)) {
            return "the recorded view is not that of the world";
        }
    }
    return segment_chain(hashes, chunk->head.ticks) != chunk->head.chain
               ? "the chain of hashes differs"
               : NULL;
}

static bool verify_chunks(const Verifier *verifier, Replay *replay, Error *error)
{
    for (uint32_t i = 0; i < replay->chunk_count; i++) {
        const Chunk *chunk = replay_chunk(replay, i);
        uint32_t row = 0;
        bool goes_back = i > 0 && replay->header.match_id[0] != '\0' &&
                         tick_is_before(chunk->head.first_tick, verifier->world->match->tick);
        const char *problem =
            goes_back ? "the match goes back in time" : verify_chunk(verifier, chunk, i == 0, &row);
        if (problem != NULL) {
            return fail(error, "at tick %u (%s, chunk %u) %s", chunk->head.first_tick + row,
                        play_time_text(replay->chunks[i].position + row).text,
                        replay->chunks[i].number, problem);
        }
    }
    return replay->damage_count == 0 ||
           fail(error, "chunk %u is damaged, so it cannot be checked; what is whole is reproduced",
                replay->damage[0].chunk_number);
}

bool replay_verify(Replay *replay, uint64_t simulation_id, Error *error)
{
    if (replay->header.simulation_id != simulation_id) {
        return fail(error,
                    "it cannot be checked: Carom %s recorded it with simulation %016" PRIx64
                    ", and this is Carom %s with simulation %016" PRIx64
                    ", whose physics or rules differ. It still plays as recorded",
                    replay->header.release, replay->header.simulation_id, CAROM_VERSION,
                    simulation_id);
    }
    Verifier verifier = {must_have(world_create(replay->table, &(MatchSettings){0}))};
    verifier.snapshot = must_allocate(world_snapshot_capacity(verifier.world), 1);
    verifier.block = must_allocate(1, sizeof(ColumnBlock));
    bool is_reproduced = verify_chunks(&verifier, replay, error);
    free(verifier.block);
    free(verifier.snapshot);
    world_free(verifier.world);
    return is_reproduced;
}
