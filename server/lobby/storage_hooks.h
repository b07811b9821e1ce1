/* How the server hands results, replays and checkpoints to whatever stores them. The hooks are
 * called on the tick thread, and must not wait for anything. */
#pragma once

#include "base/text.h"
#include "proto/carom/result.h"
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

/* One allocation with all that it points to but the table, for the hook to free. */
typedef struct SavedRoom {
    const Table *table; /* borrowed */
    Checkpoint checkpoint;
    Bytes world; /* exported */
    Bytes lobby; /* an encoded StoredLobby */
    SaveCause cause;
    const MatchResult *result; /* for SAVE_RESULT; otherwise NULL */
    uint64_t recording;        /* of that match, or 0 */
    int64_t age_s;             /* since it was stored, or since its game server made it */
} SavedRoom;

typedef enum AuditKind { AUDIT_JOIN, AUDIT_LEAVE, AUDIT_REFUSAL, AUDIT_CHAT } AuditKind;

/* An entry for the operator's record of who came and what was said. */
typedef struct AuditEntry {
    AuditKind kind;
    NetFingerprint key;
    char name[NAME_SIZE];
    NetAddress address;        /* zeros if it is not known */
    char room[ROOM_CODE_SIZE]; /* empty for a refusal */
    char text[CHAT_SIZE];      /* of a line of chat */
    int64_t age_s;             /* of one from a fleet's game server */
} AuditEntry;

typedef struct StorageQuestion {
    uint64_t id;
    NetFingerprint asker;
    Question question;
} StorageQuestion;

typedef struct StorageAnswer {
    uint64_t id;   /* of the question */
    uint8_t *data; /* from malloc, as an Answer carries it; at most MAX_ANSWER_BYTES */
    size_t size;
    Error error; /* for the asker; empty if there is an answer */
} StorageAnswer;

/* Any function may be NULL, so zeros keep nothing. */
typedef struct StorageHooks {
    void *context;
    bool restores_rooms; /* or else `save` is called only for results */
    void (*record)(void *context, const ReplayPart *part);
    /* For a result, call server_tell_saved once it is safe. */
    void (*save)(void *context, SavedRoom *room);
    void (*forget)(void *context, uint64_t room_id);
    uint32_t (*high_score)(void *context, const Table *table);
    /* Roughly, for matchmaking. */
    int32_t (*rating)(void *context, const char *mode, const NetPublicKey *key);
    /* Call server_answer once the answer is found. */
    void (*ask)(void *context, const StorageQuestion *question);
    void (*audit)(void *context, const AuditEntry *entry);
} StorageHooks;
