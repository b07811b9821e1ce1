/* How the server hands results, replays and checkpoints to whatever stores them. The hooks are
 * called on the tick thread, and must not wait for anything. */
#pragma once

#include "base/text.h"
#include "proto/carom/messages.h"
#include "replay/segment.h"

#include <inttypes.h>

typedef struct MatchId {
    char text[32];
} MatchId;

/* It stays the same when the room is restored, so a result cannot be stored twice. */
static inline MatchId match_id_of(uint64_t room_id, uint32_t match_number)
{
    MatchId id;
    text_format(id.text, sizeof id.text, "%016" PRIx64 "-%u", room_id, match_number);
    return id;
}

/* The next piece of a replay. */
typedef struct ReplayPart {
    uint64_t recording; /* one for each file */
    MatchId match;
    ReplaySegment *segment; /* for the hook to free; NULL if there is only the end to tell */
    bool is_last;
} ReplayPart;

typedef enum SaveCause {
    SAVE_ROUTINE, /* another will follow soon */
    SAVE_RESULT,  /* the match has just ended */
    SAVE_SHUTDOWN,
} SaveCause;

/* One allocation, for the hook to free. */
typedef struct SavedRoom {
    const Table *table; /* borrowed */
    Checkpoint checkpoint;
    SaveCause cause;
    uint32_t match_ticks; /* of the match that has ended, for SAVE_RESULT */
    uint64_t recording;
    size_t world_size;
    uint8_t world[]; /* exported */
} SavedRoom;

/* Any function may be NULL, so zeros keep nothing. */
typedef struct StorageHooks {
    void *context;
    bool restores_rooms; /* or else `save` is called only for results */
    void (*record)(void *context, const ReplayPart *part);
    /* For a result, call server_tell_saved once it is safe. */
    void (*save)(void *context, SavedRoom *room);
    void (*forget)(void *context, uint64_t room_id);
    uint32_t (*high_score)(void *context, const Table *table);
} StorageHooks;
