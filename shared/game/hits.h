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
    PhysVec velocity_before; /* the ball's, before the step */
    float seconds_left;      /* of the step */
} Hit;

typedef struct Hits {
    const World *world;
    PhysEvents events;
    uint32_t next;
    uint32_t next_carried;                               /* for pinball_next_hit */
    PhysVec positions[MAX_BALLS], velocities[MAX_BALLS]; /* before the step */
    PhysBodyId bodies[MAX_BALLS];
} Hits;

Hits balls_step(World *world);

/* Gives the step's next hit, or returns false after the last. It skips the hits of a ball that the
 * mode has meanwhile removed or placed anew, or that something has taken off the playfield. */
bool hits_next(Hits *hits, Hit *hit);

Event hit_event(EventKind kind, uint32_t seat, const Hit *hit);

/* Flashes the part, and adds the event of a strike that won these points, or of a bounce worth
 * hearing. */
void hit_show(World *world, const Hit *hit, uint32_t points, Events *events);
