/* Sorts out the balls that are near nothing, which are most, before any is swept.
 *
 * Each pass takes all the balls in turn and has no branch that depends on them, so the CPU never
 * guesses wrong and works on several at once. */
#pragma once

#include "world.h"

/* A bit for each ball, by slot. */
typedef struct Shortlist {
    uint64_t near_scenery[BODY_WORDS];
    uint64_t near_bodies[BODY_WORDS]; /* an obstacle, or a ball in a lower slot */
    uint64_t obstacles[BODY_WORDS];   /* the bodies that are no balls */
} Shortlist;

/* At the start of a step that uses the bands: marks every body there, and lists the balls that need
 * a sweep. */
void phys_broad_phase(PhysWorld *world, Shortlist *list);

/* Each path's bounds grow by over half the skin, so two paths that come within the skin share a
 * column and a row. */
static inline void mark_path(PhysWorld *world, uint32_t slot)
{
    const Motion *motion = &world->motions[slot];
    bands_set_path(&world->bands, slot, motion->position,
                   phys_scale(motion->velocity, world->dt - motion->clock),
                   motion->radius + 0.6f * world->tolerance.skin);
    bands_mark(&world->bands, slot);
}
