/* A physics world together with its memory, for tests and benchmarks. Any failure aborts. */
#pragma once

#include <carom/physics.h>

#define STEP_SECONDS (1.0f / 60)

typedef struct Stage {
    PhysSceneryDef scenery_def;
    PhysStaticDef *statics; /* owned */
    PhysScenery *scenery;
    PhysWorld *world;
    /* Change these before stage_seal. */
    uint32_t max_bodies, max_pairs, max_events;
    PhysVec gravity;
} Stage;

void must_succeed(PhysError error);

Stage stage_open(void);
void stage_close(Stage *stage);

PhysStaticId stage_add(Stage *stage, PhysShape shape, PhysSurface surface);

/* Four segments, from the origin to `corner`. */
void stage_add_box(Stage *stage, PhysVec corner, PhysSurface surface);

/* Builds the scenery and an empty world on it. */
PhysWorld *stage_seal(Stage *stage);

/* Another empty world on the same scenery, which the caller frees. */
PhysWorld *stage_new_world(const Stage *stage);

PhysBodyId add_body(PhysWorld *world, const PhysBodyDef *def);

/* Of the default size and mass. */
PhysBodyId add_ball(PhysWorld *world, PhysVec position, PhysVec velocity, PhysSurface surface);

PhysBodyState state_of(const PhysWorld *world, PhysBodyId id);

/* A number from 0 to 1 that depends only on the arguments. Unlike a generator, it gives the same
 * scene in whatever order a compiler evaluates the calls. */
float scatter(uint32_t a, uint32_t b);
