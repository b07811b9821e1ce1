/* A replay, read into memory: its whole chunks, and a list of what is damaged or missing.
 *
 * It is played from its stored views, so it needs no particular simulation. A position counts the
 * ticks that it has, from 0, and passes over any gaps. */
#pragma once

#include "base/text.h"
#include "proto/carom/limits.h"
#include "replay/chunk.h"

enum { MAX_REPLAY_BYTES = 256 * 1024 * 1024, MAX_NAMED_DAMAGE = 16 };

typedef struct ChunkEntry {
    Bytes packed;
    uint32_t number; /* in the file, from 1, counting damaged ones */
    uint32_t position;
} ChunkEntry;

/* A moment to mark on the timeline: a goal or, in pinball, a lost ball. */
typedef struct Mark {
    uint32_t position;
    uint32_t seat;
} Mark;

typedef struct Damage {
    uint32_t chunk_number; /* of the first chunk that it spoils */
    uint32_t position;
    size_t first_byte, end_byte;
} Damage;

typedef struct ChunkCache ChunkCache;

typedef struct Replay {
    ReplayHeader header; /* its texts are cleaned */
    uint32_t format;
    Table *table;
    Tick first_tick, end_tick;
    uint32_t tick_count;
    bool is_cut;        /* the file has no end record */
    uint32_t gap_count; /* missing runs of ticks that no damage explains; 0 in a client's replay */
    uint32_t first_gap; /* the position of the first gap */
    uint32_t damage_count; /* the first MAX_NAMED_DAMAGE are in `damage` */
    Damage damage[MAX_NAMED_DAMAGE];
    char names[MAX_SEATS][NAME_SIZE]; /* of the last person in each seat */
    uint32_t left_seats;              /* a bit for each of them who left the match */
    Scoreboard scoreboard;            /* at the last tick */
    ChunkEntry *chunks;
    uint32_t chunk_count;
    Mark *marks;
    uint32_t mark_count;

    uint8_t *file;
    ChunkCache *cache;
} Replay;

/* Both return NULL if nothing of the replay can be played. replay_open names the path in its error,
 * and replay_load copies the bytes. */
Replay *replay_open(const char *path, Error *error);
Replay *replay_load(Bytes file, Error *error);
void replay_free(Replay *replay);

/* The chunk with this index. It stays valid until a chunk that is not its neighbour is asked
 * for. */
const Chunk *replay_chunk(Replay *replay, uint32_t index);

/* The chunk that holds `position`, which must be below `tick_count`. `*row` is set to the
 * position's row in that chunk. */
const Chunk *replay_seek(Replay *replay, uint32_t position, uint32_t *row);

static inline bool replay_is_complete(const Replay *replay)
{
    return !replay->is_cut && replay->damage_count == 0 && replay->gap_count == 0;
}

/* Describes for people what is cut, missing or damaged. If the replay is whole, the text is empty
 * and the result is false. */
bool replay_describe_faults(const Replay *replay, char *out, size_t size);

typedef struct PlayTime {
    char text[16];
} PlayTime;

/* Formats ticks as minutes and seconds, such as "2:05". */
PlayTime play_time_text(uint32_t ticks);
