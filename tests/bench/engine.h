/* A physics engine as the benchmark drives it. */
#pragma once

#include "tests/scenes/field.h"

typedef struct Engine {
    const char *name;
    /* Set-ups that the engine's manual offers. The benchmark reports the fastest. */
    const char *const *variants; /* ends with NULL */
    void *(*open)(const FieldScene *scene, int variant);
    void (*close)(void *world);
    void (*kick)(void *world, uint32_t tick);
    void (*step)(void *world);
    PhysVec (*position)(void *world, uint32_t ball);

    /* NULL where the engine has no snapshots. A slot is below ROLLBACK_TICKS + 1. */
    size_t (*save)(void *world, int slot);
    void (*restore)(void *world, int slot);
    uint64_t (*hash)(void *world);
} Engine;

enum { ROLLBACK_TICKS = 8 };

extern const Engine carom_engine;
extern const Engine chipmunk_engine;
extern const Engine box2d_engine;
extern const Engine box2d3_engine; /* only in a build with HAS_BOX2D_3 */
