/* Random scenes with every feature of the engine in them, and a random player who meddles. */
#pragma once

#include "tests/scenes/rig.h"

enum { JUMBLE_BODIES = 80, JUMBLE_ENTITIES = 512, JUMBLE_SIZE = 16 };

/* What the player remembers. Copy it along with a snapshot. */
typedef struct Meddler {
    uint32_t seed;
    uint32_t tick;
    uint32_t static_count;
    PhysBodyId bodies[JUMBLE_BODIES]; /* zero where there is none */
} Meddler;

/* Fills and seals an open stage. Every shape and body has an entity of its own, below
 * JUMBLE_ENTITIES, and the walls are a closed box of JUMBLE_SIZE. */
Meddler jumble_build(Rig *rig, uint32_t seed);

/* Meddles, steps, and returns a hash of the world and of the step's events. */
uint64_t jumble_step(Meddler *meddler, PhysWorld *world);
