/* A replay. An input that starts like one is the file itself. Any other is its records, each a kind
 * and a part, which are packed here so that changes get past the checksums and zstd. */
#include "client/present/playback.h"
#include "game/match.h"
#include "proto/compress.h"
#include "replay/encoder.h"
#include "replay/record.h"
#include "replay/verify.h"
#include "tests/fuzz/exercise.h"
#include "tests/fuzz/fuzz.h"

enum { MAX_RECORDS = 4, SEED_TICKS = 6 };

static uint8_t scratch[2 * MAX_SEED_BYTES];

static Bytes pack(ByteReader records)
{
    static uint8_t buffer[4 * MAX_SEED_BYTES];
    ByteWriter file = BYTE_WRITER(buffer);
    signature_write(&file);
    for (int i = 0; i < MAX_RECORDS && records.rest.size > 0; i++) {
        RecordKind kind = (RecordKind)read_uint(&records, 1);
        ByteWriter packed = BYTE_WRITER(scratch);
        compress_block(read_part(&records), &packed);
        record_write(&file, kind, written_bytes(&packed));
    }
    return written_bytes(&file);
}

static void watch(Replay *replay)
{
    Playback playback = playback_start(replay);
    Frame frame;
    playback_frame(&playback, &frame);
    playback_advance(&playback, 0.075);
    playback_frame(&playback, &frame);
    exercise_frame(replay->table, &frame, NO_SEAT, &(Roster){0}, NULL);
    playback_skip_to_mark(&playback, true);
    playback_frame(&playback, &frame);
    playback_seek(&playback, replay->tick_count);
    playback_step(&playback, false);
    playback_frame(&playback, &frame);
}

void fuzz_run(Bytes input)
{
    Error error;
    bool is_file = input.size > 0 && input.data[0] == 0x89;
    Replay *replay = replay_load(is_file ? input : pack((ByteReader){input}), &error);
    if (replay != NULL) {
        replay_describe_faults(replay, error.text, sizeof error.text);
        replay_verify(replay, replay->header.simulation_id, &error);
    }
    if (replay != NULL && replay->tick_count > 0) {
        watch(replay);
    }
    replay_free(replay);
}

/* A few ticks as a whole file, which lasts until the next use of the scratch space. */
static Bytes record_file(Encoder *encoder, World *world)
{
    ReplaySegment *segment = segment_start(world);
    for (int i = 0; i < SEED_TICKS; i++) {
        match_step(world, &(TickInputs){0}, &(Events){0});
        segment_add(segment, &(TickInputs){0}, (uint32_t)snapshot_hash(world_save(world, scratch)));
    }
    ByteWriter file = BYTE_WRITER(scratch);
    Bytes record = encoder_header(encoder, (ReplayHeader){0}, world->table);
    write_bytes(&file, record.data, record.size);
    record = encoder_segment(encoder, segment);
    write_bytes(&file, record.data, record.size);
    record = encoder_end(encoder);
    write_bytes(&file, record.data, record.size);
    free(segment);
    return written_bytes(&file);
}

static void add_chunk(Encoder *encoder, World *world)
{
    static ColumnBlock block;
    static Chunk chunk;
    Replay *replay = must_have(replay_load(record_file(encoder, world), &(Error){0}));
    chunk = *replay_chunk(replay, 0);
    chunk.events[1] = (Events){1, {{EVENT_SCORE, 0, {9, 9}, 1, 0, 100}}};
    ByteWriter plain = BYTE_WRITER(scratch);
    chunk_write(&chunk, world->table, &block, &plain);
    write_uint(&seed, RECORD_CHUNK, 1);
    write_part(&seed, written_bytes(&plain));
    replay_free(replay);
}

void fuzz_write_seeds(void)
{
    Encoder *encoder = encoder_create();
    for (uint32_t i = 0; i < fuzz_catalog.count; i++) {
        World *world = world_in_play(fuzz_catalog.tables[i], 300);
        ByteWriter header = BYTE_WRITER(scratch);
        message_write(ReplayHeader_fields, &(ReplayHeader){.match_id = "1-1"}, &header);
        write_bytes(&header, world->table->compiled.data, world->table->compiled.size);
        write_uint(&seed, RECORD_HEADER, 1);
        write_part(&seed, written_bytes(&header));
        add_chunk(encoder, world);
        add_chunk(encoder, world);
        seed_keep();
        Bytes file = record_file(encoder, world);
        write_bytes(&seed, file.data, file.size);
        seed_keep();
        world_free(world);
    }
    encoder_free(encoder);
}
