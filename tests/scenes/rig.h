/* A physics world together with its memory, for tests and benchmarks. Any failure aborts. */
#pragma once

#include <carom/physics.h>

#define STEP_SECONDS (1.0f / 60)

typedef struct Rig {
    PhysSceneryDef scenery_def;
    PhysStaticDef *statics; /* owned */
    PhysScenery *scenery;
    PhysWorld *world;
    /* Change these before rig_seal. */
    uint32_t max_bodies, max_pairs, max_events;
    PhysVec gravity;
} Rig;

void must_succeed(PhysError error);

Rig rig_open(void);
void rig_close(Rig *rig);

PhysStaticId rig_add(Rig *rig, PhysShape shape, PhysSurface surface);

/* Four segments, from the origin to `corner`. */
void rig_add_box(Rig *rig, PhysVec corner, PhysSurface surface);

/* Builds the scenery and an empty world on it. */
PhysWorld *rig_seal(Rig *rig);

/* Another empty world on the same scenery, which the caller frees. */
PhysWorld *rig_new_world(const Rig *rig);

PhysBodyId add_body(PhysWorld *world, const PhysBodyDef *def);

/* Of the default size and mass. */
PhysBodyId add_ball(PhysWorld *world, PhysVec position, PhysVec velocity, PhysSurface surface);

PhysBodyState state_of(const PhysWorld *world, PhysBodyId id);

/* A number from 0 to 1 that depends only on the arguments. Unlike a generator, it gives the same
 * scene in whatever order a compiler evaluates the calls. */
float scatter(uint32_t a, uint32_t b);
