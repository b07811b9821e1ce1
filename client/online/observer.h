/* What the client core asks of the program around it, and what it reports. */
#pragma once

#include "game/events.h"
#include "game/view.h"
#include "proto/drops.h"

enum { MAX_REPORTED_DIFFERENCES = 32 };

typedef struct DesyncReport {
    Tick tick;
    uint32_t own_hash, server_hash;
    /* False if the repair came from a later tick, so that no fields could be compared. */
    bool compared;
    uint32_t difference_count;                            /* of which the first are listed */
    PhysDifference differences[MAX_REPORTED_DIFFERENCES]; /* own value first, the server's second */
} DesyncReport;

/* Any function may be NULL. None may call the client, except to read its status. */
typedef struct ClientObserver {
    void *context;
    /* Whether to go on with a server that has this key. It is asked before anything private is
     * sent. Without it, no server is trusted. */
    bool (*trust)(void *context, const Fingerprint *server, Error *error);
    /* The player's input for the tick of this view. It takes effect in that very step. */
    Input (*decide)(void *context, const View *view);
    /* Once for each tick, in order, when the server's inputs up to it are known. The hash is of the
     * client's own world, and the events are of the step that led to it. */
    void (*confirmed)(void *context, Tick tick, uint64_t hash, const Events *events);
    /* For each step that the server's hash has borne out: the world before it, its inputs, and the
     * hash after it. In order, but a snapshot from the server can leave a gap or go back. */
    void (*verified)(void *context, const World *before, const TickInputs *inputs, uint64_t hash);
    /* When the server has safely stored the result of a match. The id has been cleaned. */
    void (*saved)(void *context, const char *match_id);
    /* A line from someone in the room, or with no name from the server. It has been cleaned. */
    void (*chat)(void *context, const Chat *chat);
    /* For a join that only lists the rooms: each of them, cleaned. */
    void (*listed)(void *context, const PublicRoom *room);
    /* When the repair has come. */
    void (*desynced)(void *context, const DesyncReport *report);
} ClientObserver;

/* Harms a world on purpose, or returns false to be asked again later. */
typedef struct Corruption {
    bool (*apply)(void *context, World *world);
    void *context;
} Corruption;

/* Moves a ball by a pixel. */
extern const Corruption ball_nudge;

typedef struct ClientStats {
    int64_t join_us;         /* from the first datagram to a running world */
    uint32_t snapshot_bytes; /* the first world, as sent */
    uint64_t hashes_checked;
    uint64_t desyncs;
    uint64_t repairs;
    uint64_t resumes;
    uint64_t rollbacks;
    uint64_t rolled_back_ticks;
    uint32_t max_rollback_ticks;
    uint64_t inputs_sent; /* ticks of input, however often each was repeated */
    uint64_t lead_ticks;  /* summed over those */
    uint64_t late_inputs; /* that the server had to substitute, after the first second */
    uint64_t touches;     /* confirmed hits from the client's own seat */
    Drops drops;

    /* From the frames that were asked for: */
    uint64_t rival_plays;      /* balls that a remote player hit, launched or let in */
    uint64_t phantoms;         /* their hits and misses that were drawn and then undone */
    uint64_t withdrawn_scores; /* shown and then taken back */
} ClientStats;

static inline double stats_mean_lead(const ClientStats *stats)
{
    return stats->inputs_sent > 0 ? (double)stats->lead_ticks / (double)stats->inputs_sent : 0;
}
