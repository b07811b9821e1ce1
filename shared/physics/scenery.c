#include "scenery.h"

#include "check.h"
#include "hash.h"

#include <string.h>

_Static_assert(sizeof(Static) == sizeof(RoundBox) + sizeof(PhysSurface) + sizeof(uint32_t),
               "padding would make the scenery's hash unreliable");

PhysSceneryDef phys_scenery_def(void)
{
    return (PhysSceneryDef){.length = 0.25f};
}

static void check_static(Check *check, const PhysStaticDef *def)
{
    phys_check_shape(check, &def->shape);
    if (check->error == PHYS_OK) {
        RoundBox box = phys_round_box(&def->shape);
        phys_check_surface(check, &def->surface, &box);
    }
}

static void check_region(Check *check, const PhysRegionDef *region)
{
    check_vec(check, region->min);
    check_vec(check, region->max);
    check_vec(check, region->gravity);
    check_that(check, region->min.x < region->max.x && region->min.y < region->max.y,
               PHYS_ERROR_BAD_SIZE);
}

static PhysError check_scenery_def(const PhysSceneryDef *def)
{
    Tolerance tolerance = tolerance_for(def->length);
    Check check = {&tolerance, phys_check_float_mode()};
    check_that(&check, !isfinite(def->length) || def->length > 0, PHYS_ERROR_BAD_SIZE);
    check_range(&check, def->length, 0.001f, 1000);
    check_that(&check, def->static_count <= PHYS_MAX_STATICS, PHYS_ERROR_OUT_OF_RANGE);
    check_that(&check, def->region_count <= PHYS_MAX_REGIONS, PHYS_ERROR_OUT_OF_RANGE);
    check_that(&check, def->statics != NULL || def->static_count == 0, PHYS_ERROR_BAD_MEMORY);
    check_that(&check, def->regions != NULL || def->region_count == 0, PHYS_ERROR_BAD_MEMORY);
    for (uint32_t i = 0; check.error == PHYS_OK && i < def->static_count; i++) {
        check_static(&check, &def->statics[i]);
    }
    for (uint32_t i = 0; check.error == PHYS_OK && i < def->region_count; i++) {
        check_region(&check, &def->regions[i]);
    }
    return check.error;
}

static size_t lay_out_scenery(PhysScenery *scenery, const PhysSceneryDef *def, void *memory)
{
    BumpAllocator bump = {memory, 0};
    bump_take(&bump, 1, sizeof *scenery);
    scenery->statics = bump_take(&bump, def->static_count, sizeof(Static));
    scenery->regions = bump_take(&bump, def->region_count, sizeof(PhysRegionDef));
    phys_grid_plan(&scenery->grid, def, &bump);
    return bump.used;
}

PhysError phys_scenery_size(const PhysSceneryDef *def, size_t *size)
{
    PhysError error = check_scenery_def(def);
    if (error == PHYS_OK) {
        *size = lay_out_scenery(&(PhysScenery){0}, def, NULL);
    }
    return error;
}

static void add_static(PhysScenery *scenery, const PhysStaticDef *def)
{
    scenery->statics[scenery->static_count++] = (Static){
        .box = phys_round_box(&def->shape),
        .surface = def->surface,
        .switch_index = def->surface.flags & PHYS_SWITCHABLE ? scenery->switch_count++ : 0,
    };
    scenery->has_sensors |= (def->surface.flags & PHYS_SENSOR) != 0;
}

static uint64_t hash_scenery(const PhysScenery *scenery)
{
    uint64_t hash = phys_hash(&scenery->tolerance.length, sizeof(float), 0);
    hash = phys_hash(scenery->statics, scenery->static_count * sizeof(Static), hash);
    return phys_hash(scenery->regions, scenery->region_count * sizeof(PhysRegionDef), hash);
}

PhysError phys_scenery_init(const PhysSceneryDef *def, void *memory, size_t size,
                            PhysScenery **scenery)
{
    size_t needed = 0;
    Check check = {NULL, phys_scenery_size(def, &needed)};
    phys_check_memory(&check, memory, size, needed);
    if (check.error != PHYS_OK) {
        return check.error;
    }
    PhysScenery *made = memset(memory, 0, needed);
    lay_out_scenery(made, def, memory);
    made->tolerance = tolerance_for(def->length);
    for (uint32_t i = 0; i < def->static_count; i++) {
        add_static(made, &def->statics[i]);
    }
    for (uint32_t i = 0; i < def->region_count; i++) {
        made->regions[made->region_count++] = def->regions[i];
    }
    phys_grid_fill(&made->grid, def);
    made->hash = hash_scenery(made);
    *scenery = made;
    return PHYS_OK;
}
