#include "replay/replay.h"

#include "base/files.h"
#include "base/memory.h"
#include "game/table_load.h"
#include "replay/record.h"

#include <zstd.h>

/* How many candidate records are tried after damage. Each costs a checksum, so a file made of them
 * could otherwise take for ever. */
enum { MAX_FALSE_STARTS = 2000 };

/* Holds two unpacked chunks, so that blending across the end of a chunk unpacks nothing twice. */
struct ChunkCache {
    ZSTD_DCtx *zstd;
    uint8_t header[MAX_RECORD_BYTES];
    Bytes primer; /* points into `header` */
    ColumnBlock block;
    struct {
        const uint8_t *source;
        Chunk chunk;
        uint8_t plain[MAX_RECORD_BYTES];
    } slots[2];
};

/* Empty if the frame is damaged, or holds more than a record may. */
static Bytes inflate(const ChunkCache *cache, Bytes packed, uint8_t plain[MAX_RECORD_BYTES])
{
    size_t size = ZSTD_decompress_usingDict(cache->zstd, plain, MAX_RECORD_BYTES, packed.data,
                                            packed.size, cache->primer.data, cache->primer.size);
    return (Bytes){plain, ZSTD_isError(size) ? 0 : size};
}

/* The chunk, from the cache or newly unpacked. NULL if it is malformed. */
static const Chunk *unpack(Replay *replay, uint32_t index, Bytes packed)
{
    ChunkCache *cache = replay->cache;
    uint32_t slot = index % 2;
    if (cache->slots[slot].source != packed.data) {
        Bytes plain = inflate(cache, packed, cache->slots[slot].plain);
        bool is_valid = chunk_read(&cache->slots[slot].chunk, replay->table, replay->format,
                                   &cache->block, plain);
        cache->slots[slot].source = is_valid ? packed.data : NULL;
    }
    return cache->slots[slot].source != NULL ? &cache->slots[slot].chunk : NULL;
}

const Chunk *replay_chunk(Replay *replay, uint32_t index)
{
    return unpack(replay, index, replay->chunks[index].packed);
}

const Chunk *replay_seek(Replay *replay, uint32_t position, uint32_t *row)
{
    uint32_t low = 0;
    for (uint32_t high = replay->chunk_count; high - low > 1;) {
        uint32_t middle = low + (high - low) / 2;
        *(replay->chunks[middle].position <= position ? &low : &high) = middle;
    }
    *row = position - replay->chunks[low].position;
    return replay_chunk(replay, low);
}

static void clean_in_place(char *text, size_t size)
{
    char raw[NAME_SIZE];
    text_copy(raw, sizeof raw, text);
    text_clean(text, size, raw, size);
}

static bool read_header(Replay *replay, ByteReader *file, Error *error)
{
    RecordKind kind = RECORD_END;
    Bytes packed = {0};
    if (!signature_read(file, &replay->format, error)) {
        return false;
    }
    RecordState state =
        file->failed || file->rest.size == 0 ? RECORD_CUT : record_read(file, &kind, &packed);
    bool is_whole = state == RECORD_WHOLE && kind == RECORD_HEADER;
    ByteReader reader = {.rest = is_whole ? inflate(replay->cache, packed, replay->cache->header)
                                          : (Bytes){0}};
    ReplayHeader *header = &replay->header;
    if (!is_whole || !message_read(ReplayHeader_fields, header, &reader)) {
        return fail(error, "its header, which holds the table, is %s",
                    state == RECORD_CUT ? "cut short" : "damaged");
    }
    clean_in_place(header->release, sizeof header->release);
    clean_in_place(header->server, sizeof header->server);
    clean_in_place(header->match_id, sizeof header->match_id);
    replay->cache->primer = read_span(&reader, header->primer_bytes);
    TableFault fault;
    replay->table = table_load(reader.rest, &fault);
    return replay->table != NULL || fail(error, "its table cannot be used: %s", fault.problem);
}

static void note_marks(Replay *replay, const Chunk *chunk, uint32_t row)
{
    const Events *events = &chunk->events[row];
    bool is_pinball = replay->table->spec.mode->has_rules;
    for (const Event *event = events->items; event < events->items + events->count; event++) {
        if (event->kind == (is_pinball ? EVENT_DRAIN : EVENT_SCORE)) {
            replay->marks = must_grow(replay->marks, replay->mark_count, sizeof(Mark));
            replay->marks[replay->mark_count++] = (Mark){replay->tick_count + row, event->seat};
            return;
        }
    }
}

/* Counts missing ticks before this chunk, in a server's replay only. A client's replay has gaps
 * anyway: between matches, and wherever it lost its connection. */
static void note_gap(Replay *replay, const Chunk *chunk, uint32_t number)
{
    bool is_next_in_file =
        replay->chunk_count > 0 && replay->chunks[replay->chunk_count - 1].number + 1 == number;
    if (replay->header.match_id[0] != '\0' && is_next_in_file &&
        chunk->head.first_tick != replay->end_tick) {
        replay->first_gap = replay->gap_count++ == 0 ? replay->tick_count : replay->first_gap;
    }
    replay->end_tick = chunk->head.first_tick + chunk->head.ticks;
}

static bool add_chunk(Replay *replay, Bytes packed)
{
    const Chunk *chunk = unpack(replay, replay->chunk_count, packed);
    if (chunk == NULL) {
        return false;
    }
    for (uint32_t row = 0; row < chunk->head.ticks; row++) {
        note_marks(replay, chunk, row);
    }
    replay->first_tick = replay->chunk_count == 0 ? chunk->head.first_tick : replay->first_tick;
    uint32_t number = replay->chunk_count + replay->damage_count + 1;
    note_gap(replay, chunk, number);
    replay->chunks = must_grow(replay->chunks, replay->chunk_count, sizeof(ChunkEntry));
    replay->chunks[replay->chunk_count++] = (ChunkEntry){packed, number, replay->tick_count};
    replay->tick_count += chunk->head.ticks;
    replay->scoreboard = chunk->views[chunk->head.ticks - 1].scoreboard;
    replay->left_seats = chunk->head.left_seats;
    for (int seat = 0; seat < MAX_SEATS; seat++) {
        if (chunk->head.names[seat][0] != '\0') {
            text_copy(replay->names[seat], NAME_SIZE, chunk->head.names[seat]);
        }
    }
    return true;
}

static void note_damage(Replay *replay, const uint8_t *first, const uint8_t *end)
{
    if (replay->damage_count < MAX_NAMED_DAMAGE) {
        replay->damage[replay->damage_count] =
            (Damage){replay->chunk_count + replay->damage_count + 1, replay->tick_count,
                     (size_t)(first - replay->file), (size_t)(end - replay->file)};
    }
    replay->damage_count++;
}

/* Advances the reader to the next whole record, or to the end of the file. */
static void skip_damage(ByteReader *file, uint32_t *false_starts)
{
    for (;;) {
        RecordKind kind = RECORD_END;
        Bytes payload;
        record_seek_next(file);
        ByteReader ahead = *file;
        if (file->rest.size == 0 || (++*false_starts < MAX_FALSE_STARTS &&
                                     record_read(&ahead, &kind, &payload) == RECORD_WHOLE)) {
            return;
        }
    }
}

static void read_records(Replay *replay, ByteReader *file)
{
    uint32_t false_starts = 0;
    replay->is_cut = true;
    while (file->rest.size > 0) {
        const uint8_t *start = file->rest.data;
        RecordKind kind = RECORD_END;
        Bytes payload = {0};
        RecordState state = record_read(file, &kind, &payload);
        if (state != RECORD_WHOLE) {
            skip_damage(file, &false_starts);
        } else if (kind == RECORD_END) {
            replay->is_cut = false;
        }
        bool is_the_cut = state == RECORD_CUT && file->rest.size == 0;
        if (state == RECORD_WHOLE ? kind == RECORD_CHUNK && !add_chunk(replay, payload)
                                  : !is_the_cut) {
            note_damage(replay, start, file->rest.data);
        }
    }
}

/* Parses a replay file, and takes ownership of its bytes. */
static Replay *replay_read(uint8_t *bytes, size_t size, Error *error)
{
    Replay *replay = must_allocate(1, sizeof *replay);
    replay->file = bytes;
    replay->cache = must_allocate(1, sizeof(ChunkCache));
    replay->cache->zstd = must_have(ZSTD_createDCtx());
    replay->scoreboard.winner = NO_SEAT;
    ByteReader file = {.rest = {bytes, size}};
    if (!read_header(replay, &file, error)) {
        replay_free(replay);
        return NULL;
    }
    read_records(replay, &file);
    return replay;
}

Replay *replay_load(Bytes file, Error *error)
{
    return replay_read(memcpy(must_allocate(file.size, 1), file.data, file.size), file.size, error);
}

Replay *replay_open(const char *path, Error *error)
{
    size_t size = 0;
    uint8_t *bytes = file_read(path, MAX_REPLAY_BYTES, &size, error);
    Replay *replay = bytes != NULL ? replay_read(bytes, size, error) : NULL;
    if (bytes != NULL && replay == NULL) {
        fail(error, "%s: %s", path, error->text);
    }
    return replay;
}

void replay_free(Replay *replay)
{
    if (replay != NULL) {
        table_free(replay->table);
        free(replay->chunks);
        free(replay->marks);
        free(replay->file);
        ZSTD_freeDCtx(replay->cache->zstd);
        free(replay->cache);
        free(replay);
    }
}

PlayTime play_time_text(uint32_t ticks)
{
    PlayTime time;
    uint32_t seconds = ticks / TICKS_PER_SECOND;
    text_format(time.text, sizeof time.text, "%u:%02u", seconds / 60, seconds % 60);
    return time;
}

bool replay_describe_faults(const Replay *replay, char *out, size_t size)
{
    enum { MAX_LISTED = 3 };
    out[0] = '\0';
    for (uint32_t i = 0; i < replay->damage_count && i < MAX_LISTED; i++) {
        const Damage *damage = &replay->damage[i];
        text_append(out, size, "%schunk %u, at %s, is damaged and skipped (bytes %zu to %zu)",
                    i > 0 ? "; " : "", damage->chunk_number, play_time_text(damage->position).text,
                    damage->first_byte, damage->end_byte);
    }
    if (replay->damage_count > MAX_LISTED) {
        text_append(out, size, "; so are %u more", replay->damage_count - MAX_LISTED);
    }
    if (replay->gap_count > 0) {
        text_append(out, size, "%sticks are missing at %s", out[0] != '\0' ? "; " : "",
                    play_time_text(replay->first_gap).text);
        text_append(out, size, "%s", replay->gap_count > 1 ? " and later" : "");
    }
    if (replay->is_cut) {
        text_append(out, size, "%sthe file is cut short at %s", out[0] != '\0' ? "; " : "",
                    play_time_text(replay->tick_count).text);
    }
    return out[0] != '\0';
}
