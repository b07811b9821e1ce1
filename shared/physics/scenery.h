/* What never changes: static shapes, regions of gravity, and the grid over the shapes. */
#pragma once

#include "grid.h"

typedef struct Static {
    RoundBox box;
    PhysSurface surface;
    uint32_t switch_index; /* its bit in a world, if it is switchable */
} Static;

struct PhysScenery {
    Tolerance tolerance;
    Grid grid;
    Static *statics;
    PhysRegionDef *regions;
    uint32_t static_count;
    uint32_t region_count;
    uint32_t switch_count;
    bool has_sensors;
    uint64_t hash;
};

static inline PhysVec scenery_gravity(const PhysScenery *scenery, PhysVec at, PhysVec elsewhere)
{
    for (uint32_t i = 0; i < scenery->region_count; i++) {
        const PhysRegionDef *region = &scenery->regions[i];
        if (at.x >= region->min.x && at.x < region->max.x && at.y >= region->min.y &&
            at.y < region->max.y) {
            return region->gravity;
        }
    }
    return elsewhere;
}
