/* The set of things that touch, and the begin and end events of its changes.
 *
 * A pair that a step does not renew ends with that step. If a begin event does not fit in the
 * step's list, no end is reported for it; if an end event does not fit, it is reported in a later
 * step. */
#pragma once

#include "world.h"

/* The details of a begin event. A sensor's has only the time. */
typedef struct Touch {
    float time;
    float impulse;
    PhysVec normal;
    PhysVec point;
} Touch;

/* At the start of a step: ends the broken pairs and lists the others by ball. */
void phys_pairs_open(PhysWorld *world);

/* At the end of a step: ends and removes the pairs that were not renewed. */
void phys_pairs_close(PhysWorld *world);

/* The pair of the ball and the other, or NULL if they do not touch. */
Pair *phys_pair_find(const PhysWorld *world, uint32_t ball, Ref other);

/* Renews the pair, or begins it. NULL if the set is full. */
Pair *phys_pair_touch(PhysWorld *world, uint32_t ball, Ref other, const Touch *touch);

/* Ends the pair now, if there is one. */
void phys_pair_part(PhysWorld *world, uint32_t ball, Ref other);

/* Between steps: breaks every pair of a body. */
void phys_pairs_break_body(PhysWorld *world, uint32_t slot);

static inline bool pair_is_reported(const PhysWorld *world, uint32_t ball, Ref other)
{
    uint32_t flags = world->bodies[ball].surface.flags | world_surface(world, other)->flags;
    return (flags & (PHYS_REPORT_CONTACTS | PHYS_SENSOR)) != 0;
}
