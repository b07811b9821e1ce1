#include "tests/storage/replay_fixture.h"

#include "base/memory.h"
#include "replay/encoder.h"

enum { TAPE_BYTES = 4 * 1024 * 1024 };

typedef struct Tape {
    Sim *sim;
    Encoder *encoder;
    ByteWriter file;
    bool is_ended;
} Tape;

static void add(Tape *tape, Bytes piece)
{
    write_bytes(&tape->file, piece.data, piece.size);
}

static void record(void *context, const ReplayPart *part)
{
    Tape *tape = context;
    if (part->take != NULL && !tape->is_ended) {
        if (tape->file.size == 0) {
            add(tape,
                encoder_header(tape->encoder,
                               (ReplayHeader){.match_id = "taped",
                                              .simulation_id = tape->sim->catalog.simulation_id},
                               part->take->table));
        }
        add(tape, encoder_segment(tape->encoder, part->take));
    }
    if (part->is_last && !tape->is_ended) {
        add(tape, encoder_end(tape->encoder));
        tape->is_ended = true;
    }
    free(part->take);
}

ByteWriter tape_match(const char *table, uint32_t seed, uint32_t score_limit, double most_seconds)
{
    Sim *sim = sim_create(seed);
    Tape tape = {sim, encoder_create(), {must_allocate(TAPE_BYTES, 1), TAPE_BYTES}};
    sim->config.storage = (StorageHooks){&tape, .record = record};
    sim->config.score_limit = score_limit;
    for (int i = 0; i < 2; i++) {
        Join *join = &sim_add(sim, &bad_weather)->config.join;
        text_copy(join->table, sizeof join->table, table);
    }
    const World *world = NULL;
    while (!tape.is_ended && (world == NULL || world->match->phase != PHASE_PLAY ||
                              world->match->phase_ticks < most_seconds * TICKS_PER_SECOND)) {
        sim_run(sim, 0.01);
        world = sim_true_world(sim->players[0]);
    }
    sim_free(sim);
    encoder_free(tape.encoder);
    return tape.file;
}
