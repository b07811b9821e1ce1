/* A replay, read into memory: whatever of it is whole, and a word on the rest.
 *
 * It is played from its stored views, so it needs no particular simulation. A position counts the
 * ticks that it has, from 0, and passes over any gaps. */
#pragma once

#include "base/text.h"
#include "proto/protocol.h"
#include "replay/chunk.h"

enum { MAX_REPLAY_BYTES = 256 * 1024 * 1024, MAX_NAMED_DAMAGE = 16 };

typedef struct ChunkEntry {
    Bytes packed;
    uint32_t number; /* in the file, from 1, counting damaged ones */
    uint32_t position;
} ChunkEntry;

/* A goal, or in pinball a lost ball. */
typedef struct Mark {
    uint32_t position;
    uint32_t seat;
} Mark;

typedef struct Damage {
    uint32_t chunk_number; /* of the first that it spoils */
    uint32_t position;
    size_t first_byte, end_byte;
} Damage;

typedef struct ChunkCache ChunkCache;

typedef struct Replay {
    ReplayHeader header; /* its texts are cleaned */
    Table *table;
    Tick first_tick, end_tick;
    uint32_t tick_count;
    bool is_cut; /* it stops short of its end */
    uint32_t
        gap_count; /* in a server's replay: chunks that do not follow on, with no damage between */
    uint32_t first_gap;    /* its position */
    uint32_t damage_count; /* of which the first are listed */
    Damage damage[MAX_NAMED_DAMAGE];
    char names[MAX_SEATS][NAME_SIZE]; /* of the last person in each seat */
    Scoreboard scoreboard;            /* at the last tick */
    ChunkEntry *chunks;
    uint32_t chunk_count;
    Mark *marks;
    uint32_t mark_count;

    uint8_t *file;
    ChunkCache *cache;
} Replay;

/* NULL if nothing of it can be played. The first names the path in its error; the second copies the
 * bytes. */
Replay *replay_open(const char *path, Error *error);
Replay *replay_load(Bytes file, Error *error);
void replay_free(Replay *replay);

/* A chunk lasts until one that is not its neighbour is asked for. */
const Chunk *replay_chunk(Replay *replay, uint32_t index);

/* The chunk that has a position below `tick_count`, and the row in it. */
const Chunk *replay_seek(Replay *replay, uint32_t position, uint32_t *row);

static inline bool replay_is_complete(const Replay *replay)
{
    return !replay->is_cut && replay->damage_count == 0 && replay->gap_count == 0;
}

/* Says what is cut, missing or damaged, for people. Returns false, having written nothing, if it is
 * whole.
 */
bool replay_describe_faults(const Replay *replay, char *out, size_t size);

typedef struct PlayTime {
    char text[16];
} PlayTime;

/* As in "2:05". */
PlayTime play_time_text(uint32_t ticks);
