/* Chooses which of the things beside a ball it rests against. */
#pragma once

#include "world.h"

enum { MAX_NEIGHBOURS = 8 };

typedef struct Neighbour {
    Nearest near;
    Ref other;
} Neighbour;

/* The nearest obstacles within a ball's skin, ordered by gap and then id, so that the order in
 * which they were found does not matter. */
typedef struct Neighbours {
    uint32_t count;
    Neighbour items[MAX_NEIGHBOURS];
} Neighbours;

/* These two offer a neighbour to the list. They do nothing unless it is within the ball's skin. */
void phys_contact_offer_obstacle(const PhysWorld *world, uint32_t ball, Ref obstacle,
                                 Neighbours *neighbours);
void phys_contact_offer_ball(PhysWorld *world, uint32_t ball, uint32_t other);

/* Adds to the world's contacts those neighbours that the ball can really touch. */
void phys_contact_add_neighbours(PhysWorld *world, uint32_t ball, const Neighbours *neighbours);

/* The gap between two balls where they are now, with the normal from `other` towards `ball`. */
Nearest phys_balls_nearest(const PhysWorld *world, uint32_t ball, uint32_t other);
