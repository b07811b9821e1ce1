/* Random scenes with every feature of the engine in them, and a mutator that changes them at
 * random. */
#pragma once

#include "tests/scenes/rig.h"

enum { JUMBLE_BODIES = 80, JUMBLE_ENTITIES = 512, JUMBLE_SIZE = 16 };

/* The state of the mutator. Copy it along with a snapshot. */
typedef struct Mutator {
    uint32_t seed;
    uint32_t tick;
    uint32_t static_count;
    PhysBodyId bodies[JUMBLE_BODIES]; /* zero where there is none */
} Mutator;

/* Fills and seals an open rig. Every shape and body has an entity of its own, below
 * JUMBLE_ENTITIES, and the walls are a closed box of JUMBLE_SIZE. */
Mutator jumble_build(Rig *rig, uint32_t seed);

/* Mutates the world, steps it, and returns a hash of the world and of the step's events. */
uint64_t jumble_step(Mutator *mutator, PhysWorld *world);
