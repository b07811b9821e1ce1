/* Steps the physics, and tells a mode which ball met which part of the table. */
#pragma once

#include "game/ball.h"
#include "game/events.h"

/* A contact, or the entry into a sensor. */
typedef struct Hit {
    uint32_t ball;
    const Element *element;
    uint32_t element_index;
    PhysVec center; /* of the ball */
    PhysVec normal; /* zero for a sensor */
    float impulse;
    float speed_before; /* the ball's speed before the step */
} Hit;

typedef struct Hits {
    const World *world;
    PhysEvents events;
    uint32_t next;
    float speeds[MAX_BALLS];
    PhysBodyId bodies[MAX_BALLS];
} Hits;

Hits balls_step(World *world);

/* Gives the step's next hit, or returns false after the last. It skips the hits of a ball that the
 * mode has meanwhile removed or placed anew. */
bool hits_next(Hits *hits, Hit *hit);

Event hit_event(EventKind kind, uint32_t seat, const Hit *hit);

/* Flashes the part, and adds the event of a strike or of a bounce worth hearing. */
void hit_show(World *world, const Hit *hit, Events *events);
