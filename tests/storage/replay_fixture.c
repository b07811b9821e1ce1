#include "tests/storage/replay_fixture.h"

#include "base/memory.h"
#include "replay/encoder.h"

enum { MAX_FILE_BYTES = 4 * 1024 * 1024 };

typedef struct ReplayCapture {
    Sim *sim;
    Encoder *encoder;
    ByteWriter file;
    bool is_ended;
} ReplayCapture;

static void add(ReplayCapture *capture, Bytes piece)
{
    write_bytes(&capture->file, piece.data, piece.size);
}

static void record(void *context, const ReplayPart *part)
{
    ReplayCapture *capture = context;
    if (part->segment != NULL && !capture->is_ended) {
        if (capture->file.size == 0) {
            add(capture,
                encoder_header(capture->encoder,
                               (ReplayHeader){.match_id = "match",
                                              .simulation_id = capture->sim->catalog.simulation_id},
                               part->segment->table));
        }
        add(capture, encoder_segment(capture->encoder, part->segment));
    }
    if (part->is_last && !capture->is_ended) {
        add(capture, encoder_end(capture->encoder));
        capture->is_ended = true;
    }
    free(part->segment);
}

ByteWriter record_match(const char *table, uint32_t seed, uint32_t score_limit, double most_seconds)
{
    Sim *sim = sim_create(seed);
    ReplayCapture capture = {
        sim, encoder_create(), {must_allocate(MAX_FILE_BYTES, 1), MAX_FILE_BYTES}};
    sim->config.storage = (StorageHooks){&capture, .record = record};
    sim->config.live.score_limit = score_limit;
    for (int i = 0; i < 2; i++) {
        Join *join = &sim_add(sim, &bad_link)->config.join;
        text_copy(join->table, sizeof join->table, table);
    }
    const World *world = NULL;
    while (!capture.is_ended && (world == NULL || world->match->phase != PHASE_PLAY ||
                                 world->match->phase_ticks < most_seconds * TICKS_PER_SECOND)) {
        sim_run(sim, 0.01);
        world = sim_true_world(sim->players[0]);
    }
    sim_free(sim);
    encoder_free(capture.encoder);
    return capture.file;
}
