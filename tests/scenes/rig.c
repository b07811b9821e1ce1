#include "tests/scenes/rig.h"

#include <stdio.h>
#include <stdlib.h>

void must_succeed(PhysError error)
{
    if (error != PHYS_OK) {
        fprintf(stderr, "unexpected: %s\n", phys_error_text(error));
        abort();
    }
}

Rig rig_open(void)
{
    return (Rig){.scenery_def = phys_scenery_def(), .max_bodies = 64};
}

void rig_close(Rig *rig)
{
    free(rig->world);
    free(rig->scenery);
    free(rig->statics);
    *rig = rig_open();
}

PhysStaticId rig_add(Rig *rig, PhysShape shape, PhysSurface surface)
{
    uint32_t index = rig->scenery_def.static_count++;
    if ((index & (index - 1)) == 0) {
        PhysStaticDef *grown = realloc(rig->statics, ((size_t)2 * index + 1) * sizeof *grown);
        if (grown == NULL) {
            abort();
        }
        rig->scenery_def.statics = rig->statics = grown;
    }
    rig->statics[index] = (PhysStaticDef){shape, surface};
    return (PhysStaticId){index};
}

void rig_add_box(Rig *rig, PhysVec corner, PhysSurface surface)
{
    PhysVec corners[] = {{0, 0}, {corner.x, 0}, corner, {0, corner.y}};
    for (int i = 0; i < 4; i++) {
        rig_add(rig, phys_segment(corners[i], corners[(i + 1) % 4]), surface);
    }
}

PhysWorld *rig_new_world(const Rig *rig)
{
    PhysWorldDef def = phys_world_def(rig->scenery);
    def.max_bodies = rig->max_bodies;
    def.max_pairs = rig->max_pairs;
    def.max_events = rig->max_events;
    def.settings.gravity = rig->gravity;
    size_t size = 0;
    PhysWorld *world = NULL;
    must_succeed(phys_world_size(&def, &size));
    must_succeed(phys_world_init(&def, malloc(size), size, &world));
    return world;
}

PhysWorld *rig_seal(Rig *rig)
{
    size_t size = 0;
    must_succeed(phys_scenery_size(&rig->scenery_def, &size));
    must_succeed(phys_scenery_init(&rig->scenery_def, malloc(size), size, &rig->scenery));
    rig->world = rig_new_world(rig);
    return rig->world;
}

PhysBodyId add_body(PhysWorld *world, const PhysBodyDef *def)
{
    PhysBodyId id;
    must_succeed(phys_body_create(world, def, &id));
    return id;
}

PhysBodyId add_ball(PhysWorld *world, PhysVec position, PhysVec velocity, PhysSurface surface)
{
    PhysBodyDef def = phys_body_def();
    def.position = position;
    def.velocity = velocity;
    def.surface = surface;
    return add_body(world, &def);
}

PhysBodyState state_of(const PhysWorld *world, PhysBodyId id)
{
    PhysBodyState state;
    must_succeed(phys_body_get(world, id, &state));
    return state;
}

float scatter(uint32_t a, uint32_t b)
{
    uint32_t x = a * 0x9E3779B1U + b * 0x85EBCA77U + 1;
    x = (x ^ (x >> 16)) * 0x7FEB352DU;
    x = (x ^ (x >> 15)) * 0x846CA68BU;
    return (float)((x ^ (x >> 16)) >> 8) / (1 << 24);
}
