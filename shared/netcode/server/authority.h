/* A room's true state, and enough of its past to tell a client what it missed. It only goes
 * forward. */
#pragma once

#include "netcode/simulation.h"

/* A state, and where it stands. */
typedef struct TickState {
    void *state;
    NetTick tick; /* the next to play */
    NetPresence presence;
} TickState;

typedef struct Keyframe {
    Buffer saved;
    NetTick tick;
    NetPresence presence;
} Keyframe;

typedef struct Authority {
    Simulation simulation;
    TickState now;
    InputRing inputs; /* that were played; the row of `now.tick` is the next to be filled in */
    uint64_t *hashes; /* of the saved ticks, in a ring as long as `inputs` */
    Buffer *scratch;  /* borrowed; for saving the state */
    Keyframe older, newer;
    uint64_t epoch; /* random, so that a client can tell this run of ticks from any other */
} Authority;

/* NULL on failure. The pointers, apart from `start`, are borrowed. */
Authority *authority_create(const GameSpec *game, const NetAllocator *allocator, Buffer *scratch,
                            const NetStart *start, NetFailure *failure);

/* NULL is allowed. */
void authority_destroy(Authority *authority);

/* Plays the row of `now.tick`. False if the state cannot be saved. */
bool authority_step(Authority *authority, NetEventSink *events, NetFailure *failure);

/* Whether the state at that tick, and the inputs since, can still be had. */
bool authority_remembers(const Authority *authority, NetTick tick);

/* For a remembered tick: the hash at the last saved tick up to that one. */
uint64_t authority_hash(const Authority *authority, NetTick tick);

/* Starts to rebuild the state at a remembered tick, from the keyframe before it. The caller
 * destroys `past->state`. False without memory. */
bool authority_rewind(const Authority *authority, NetTick tick, TickState *past);

/* Steps a past state by one tick, as it was played. */
void authority_replay(const Authority *authority, TickState *past);
