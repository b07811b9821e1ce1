#include "replay/encoder.h"

#include "base/memory.h"
#include "game/match.h"
#include "game/mode.h"
#include "replay/record.h"

#include <assert.h>
#include <zstd.h>

enum { COMPRESSION_LEVEL = 5, PRIMERS = 16, PRIMER_TICKS = COUNTDOWN_TICKS + 2 * TICKS_PER_SECOND };

/* A typical world of a table, used as the compression dictionary. Most of a keyframe equals it, and
 * so takes next to no space. */
typedef struct Primer {
    uint64_t table_hash;
    uint8_t *buffer;
    Bytes world;
} Primer;

struct Encoder {
    ZSTD_CCtx *zstd;
    Primer primers[PRIMERS];
    uint32_t primers_made;
    Chunk chunk;
    ColumnBlock block;
    uint8_t plain[MAX_RECORD_BYTES];
    uint8_t packed[MAX_RECORD_BYTES];
    uint8_t framed[MAX_RECORD_BYTES + 2 * RECORD_HEAD_BYTES];
};

Encoder *encoder_create(void)
{
    Encoder *encoder = must_allocate(1, sizeof *encoder);
    encoder->zstd = must_have(ZSTD_createCCtx());
    return encoder;
}

void encoder_free(Encoder *encoder)
{
    if (encoder != NULL) {
        for (int i = 0; i < PRIMERS; i++) {
            free(encoder->primers[i].buffer);
        }
        ZSTD_freeCCtx(encoder->zstd);
        free(encoder);
    }
}

/* A primer depends on nothing but the table, so it is the same for a file's header and all its
 * chunks. */
static Bytes primer_for(Encoder *encoder, const Table *table)
{
    for (const Primer *known = encoder->primers; known < encoder->primers + PRIMERS; known++) {
        if (known->buffer != NULL && known->table_hash == table->hash) {
            return known->world;
        }
    }
    World *world = must_have(world_create(table, &(MatchSettings){0}));
    while (world->match->tick < PRIMER_TICKS) {
        match_step(world, &(TickInputs){0}, &(Events){0});
    }
    Primer *primer = &encoder->primers[encoder->primers_made++ % PRIMERS];
    free(primer->buffer);
    *primer = (Primer){table->hash, must_allocate(world_snapshot_capacity(world), 1)};
    primer->world = world_export(world, primer->buffer);
    world_free(world);
    return primer->world;
}

static Bytes frame(Encoder *encoder, RecordKind kind, const ByteWriter *plain, Bytes primer)
{
    size_t size =
        ZSTD_compress_usingDict(encoder->zstd, encoder->packed, sizeof encoder->packed, plain->data,
                                plain->size, primer.data, primer.size, COMPRESSION_LEVEL);
    assert(!plain->failed && !ZSTD_isError(size));
    ByteWriter framed = BYTE_WRITER(encoder->framed);
    if (kind == RECORD_HEADER) {
        signature_write(&framed);
    }
    record_write(&framed, kind, (Bytes){encoder->packed, size});
    return written_bytes(&framed);
}

Bytes encoder_header(Encoder *encoder, ReplayHeader header, const Table *table)
{
    ByteWriter plain = BYTE_WRITER(encoder->plain);
    text_copy(header.release, sizeof header.release, CAROM_VERSION);
    Bytes primer = primer_for(encoder, table);
    header.primer_bytes = (uint32_t)primer.size;
    message_write(ReplayHeader_fields, &header, &plain);
    write_bytes(&plain, primer.data, primer.size);
    write_bytes(&plain, table->compiled.data, table->compiled.size);
    return frame(encoder, RECORD_HEADER, &plain, (Bytes){0});
}

Bytes encoder_chunk(Encoder *encoder, Chunk *chunk, const Table *table)
{
    ByteWriter plain = BYTE_WRITER(encoder->plain);
    chunk_write(chunk, table, &encoder->block, &plain);
    return frame(encoder, RECORD_CHUNK, &plain, primer_for(encoder, table));
}

Bytes encoder_segment(Encoder *encoder, const ReplaySegment *segment)
{
    const TableSpec *spec = &segment->table->spec;
    Chunk *chunk = &encoder->chunk;
    chunk->head = (ReplayChunk){
        .first_tick = segment->first_tick,
        .ticks = segment->count,
        .names_count = (pb_size_t)spec->seat_count,
        .left_seats = segment->left_seats,
        .balls = spec->mode->max_balls,
        .chain = segment_chain(segment->hashes, segment->count),
    };
    memcpy(chunk->head.names, segment->names, sizeof segment->names);
    chunk->keyframe = (Bytes){segment->keyframe, segment->keyframe_size};

    World *world = must_have(world_create(segment->table, &(MatchSettings){0}));
    const char *problem = world_import(world, chunk->keyframe);
    assert(problem == NULL);
    for (uint32_t i = 0; i < segment->count; i++) {
        chunk->inputs[i] = segment->inputs[i];
        chunk->hashes[i] = (uint16_t)segment->hashes[i];
        match_step(world, &segment->inputs[i], &chunk->events[i]);
        view_of_world(world, &chunk->views[i]);
    }
    world_free(world);
    return encoder_chunk(encoder, chunk, segment->table);
}

Bytes encoder_end(Encoder *encoder)
{
    ByteWriter framed = BYTE_WRITER(encoder->framed);
    record_write(&framed, RECORD_END, (Bytes){0});
    return written_bytes(&framed);
}
