/* An open rig for each test, and ways to run it. */
#pragma once

#include "tests/scenes/rig.h"
#include "tests/unit/check.h"

#include <stdlib.h>

#define assert_vec(v, ex, ey, tolerance)                                                           \
    do {                                                                                           \
        assert_near((v).x, ex, tolerance);                                                         \
        assert_near((v).y, ey, tolerance);                                                         \
    } while (0)

static const PhysVec still = {0, 0};
static const PhysVec down = {0, -14};
static const PhysSurface dead = {0};
static const PhysSurface elastic = {.restitution = 1};

static Rig rig;

/* The events since the test began, by kind, and the latest of each kind. */
static uint32_t seen[PHYS_SENSOR_END + 1];
static PhysEvent latest[PHYS_SENSOR_END + 1];

static inline void open_rig(void)
{
    rig = rig_open();
}

static inline void close_rig(void)
{
    rig_close(&rig);
    memset(seen, 0, sizeof seen);
}

static inline void run(int ticks)
{
    for (; ticks > 0; ticks--) {
        must_succeed(phys_world_step(rig.world, STEP_SECONDS));
        PhysEvents events = phys_world_events(rig.world);
        for (uint32_t i = 0; i < events.count; i++) {
            seen[events.items[i].kind]++;
            latest[events.items[i].kind] = events.items[i];
        }
    }
}

static inline PhysVec position_of(PhysBodyId id)
{
    return state_of(rig.world, id).position;
}

static inline PhysVec velocity_of(PhysBodyId id)
{
    return state_of(rig.world, id).velocity;
}

static inline PhysBodyId add_obstacle(PhysBodyType type, PhysShape shape, PhysVec position,
                                      PhysSurface surface)
{
    return add_body(
        rig.world,
        &(PhysBodyDef){.type = type, .shape = shape, .position = position, .surface = surface});
}

static inline void add_floor(PhysSurface surface)
{
    rig_add(&rig, phys_segment(phys_vec(-50, 0), phys_vec(50, 0)), surface);
}
