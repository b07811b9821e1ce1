/* Draws ramps and wires, which stand above the playfield and cast a shadow on it. */
#pragma once

#include "client/app/draw/scene.h"

void tracks_draw(const Scene *scene);

/* In the window: where the shadow falls of something at this height, from 0 to 1. */
PhysVec shadow_of(const Scene *scene, PhysVec at, float height);

/* How much larger than on the playfield it looks. */
static inline float scale_at_height(float height)
{
    return 1 + 0.3f * height;
}
