/* A room's true world, and enough of its past to tell a client what it missed. It only goes
 * forward. */
#pragma once

#include "game/match.h"
#include "proto/protocol.h"

enum { KEYFRAME_TICKS = 128, PAST_TICKS = 2 * KEYFRAME_TICKS };
_Static_assert((int)MAX_BEHIND_TICKS <= (int)KEYFRAME_TICKS, "a repair must find its keyframe");

typedef struct Keyframe {
    uint8_t *buffer;
    Bytes snapshot;
    Tick tick;
} Keyframe;

typedef struct Authority {
    World *world;
    TickInputs inputs[PAST_TICKS]; /* played at each tick */
    uint32_t hashes[PAST_TICKS];   /* of the world at each tick */
    Keyframe older, newer;
    uint8_t *scratch;
} Authority;

void authority_open(Authority *authority, const Table *table, const MatchSettings *settings);
void authority_close(Authority *authority);

/* After the world has been replaced: forgets its past. */
void authority_restart(Authority *authority);

void authority_step(Authority *authority, const TickInputs *inputs);

/* The next tick to play. */
static inline Tick authority_now(const Authority *authority)
{
    return authority->world->match->tick;
}

/* Whether the world at that tick, and the inputs since, can still be had. */
bool authority_remembers(const Authority *authority, Tick tick);

/* The world at a remembered tick, for sending. The bytes last until the next call of any kind. */
Bytes authority_export(Authority *authority, Tick tick);
