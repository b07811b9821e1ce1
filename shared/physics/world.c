#include "world.h"

#include "check.h"
#include "hash.h"

PhysWorldDef phys_world_def(const PhysScenery *scenery)
{
    float length = scenery->tolerance.length;
    PhysSettings settings = {
        .max_speed = 40000 * length,
        .bounce_speed = 4 * length,
        .rest_drift = 2.4f * length,
        .rest_speed = 0.48f * length,
        .rest_steps = 8,
    };
    return (PhysWorldDef){.scenery = scenery, .settings = settings, .max_bodies = 64};
}

static PhysError check_world_def(const PhysWorldDef *def)
{
    if (def->scenery == NULL) {
        return PHYS_ERROR_BAD_MEMORY;
    }
    Check check = {&def->scenery->tolerance, phys_check_float_mode()};
    bool fits = def->max_bodies >= 1 && def->max_bodies <= PHYS_MAX_BODIES &&
                def->max_pairs <= PHYS_MAX_PAIRS && def->max_events <= PHYS_MAX_EVENTS;
    check_that(&check, fits, PHYS_ERROR_OUT_OF_RANGE);
    phys_check_settings(&check, &def->settings);
    return check.error;
}

static void set_capacities(PhysWorld *world, const PhysWorldDef *def)
{
    world->max_bodies = def->max_bodies;
    world->max_pairs = def->max_pairs != 0 ? def->max_pairs : 4 * def->max_bodies + 16;
    world->max_events = def->max_events != 0 ? def->max_events : 8 * def->max_bodies + 64;
    world->max_contacts = 6 * def->max_bodies + 16;
    world->queue.leaf_count = 1;
    while (world->queue.leaf_count < def->max_bodies) {
        world->queue.leaf_count *= 2;
    }
}

static size_t lay_out_world(PhysWorld *world, const PhysWorldDef *def, void *memory)
{
    set_capacities(world, def);
    uint32_t words = band_words_for(world->max_bodies);
    size_t band_words = (size_t)band_count(words) * words;
    BumpAllocator bump = {memory, 0};
    bump_take(&bump, 1, sizeof *world);
    world->header =
        bump_take(&bump, 1, state_size(def->scenery, world->max_bodies, world->max_pairs));
    world->work = bump_take(&bump, 1, sizeof(Work));
    world->motions = bump_take(&bump, world->max_bodies + LANES, sizeof(Motion));
    world->poses = bump_take(&bump, world->max_bodies, sizeof(RoundBox));
    world->sensor_slots = bump_take(&bump, world->max_bodies, sizeof(uint16_t));
    world->queue.nodes = bump_take(&bump, (size_t)2 * world->queue.leaf_count, sizeof(Impact));
    world->pair_links = bump_take(&bump, world->max_pairs, sizeof(PairLink));
    world->contacts = bump_take(&bump, world->max_contacts, sizeof(Contact));
    world->coupled = bump_take(&bump, world->max_contacts, sizeof(uint16_t));
    world->pushed = bump_take(&bump, world->max_bodies, sizeof(Pushed));
    world->islands = bump_take(&bump, world->max_bodies, sizeof(Island));
    world->events = bump_take(&bump, world->max_events, sizeof(PhysEvent));
    world->bands.footprints = bump_take(&bump, world->max_bodies, sizeof(Footprint));
    world->bands.columns = bump_take(&bump, band_words, sizeof(uint64_t));
    world->bands.rows = bump_take(&bump, band_words, sizeof(uint64_t));
    world->hashed =
        bump_take(&bump, 1, state_size(def->scenery, world->max_bodies, world->max_pairs));
    return bump.used;
}

PhysError phys_world_size(const PhysWorldDef *def, size_t *size)
{
    PhysError error = check_world_def(def);
    if (error == PHYS_OK) {
        *size = lay_out_world(&(PhysWorld){0}, def, NULL);
    }
    return error;
}

static void flip_switch(PhysWorld *world, uint32_t index)
{
    world->switches[index / 32] ^= UINT32_C(1) << (index % 32);
}

static void start_state(PhysWorld *world, const PhysSettings *settings)
{
    const PhysScenery *scenery = world->scenery;
    uint32_t capacities[] = {world->max_bodies, world->max_pairs, world->max_events};
    *world->header = (Header){
        .layout = STATE_LAYOUT,
        .scenery_hash = {(uint32_t)scenery->hash, (uint32_t)(scenery->hash >> 32)},
        .next_serial = 1,
        .capacity_hash = (uint32_t)phys_hash(capacities, sizeof capacities, 0),
        .settings = *settings,
    };
    world->switches = (uint32_t *)(void *)(world->header + 1);
    world->bodies = (Body *)(void *)(world->switches + switch_words(scenery));
    for (uint32_t i = 0; i < scenery->switch_count; i++) {
        flip_switch(world, i);
    }
}

PhysError phys_world_init(const PhysWorldDef *def, void *memory, size_t size, PhysWorld **world)
{
    size_t needed = 0;
    Check check = {NULL, phys_world_size(def, &needed)};
    phys_check_memory(&check, memory, size, needed);
    if (check.error != PHYS_OK) {
        return check.error;
    }
    PhysWorld *made = memset(memory, 0, needed);
    lay_out_world(made, def, memory);
    made->scenery = def->scenery;
    made->tolerance = def->scenery->tolerance;
    made->use_grid = true;
    made->work->per_phase = def->max_work != 0 ? def->max_work : DEFAULT_MAX_WORK;
    made->bands.inverse_width = 1 / (3 * made->tolerance.length);
    for (uint32_t node = 0; node < 2 * made->queue.leaf_count; node++) {
        made->queue.nodes[node] = NO_IMPACT;
    }
    start_state(made, &def->settings);
    *world = made;
    return PHYS_OK;
}

PhysSettings phys_world_settings(const PhysWorld *world)
{
    return world->header->settings;
}

PhysError phys_world_set_settings(PhysWorld *world, const PhysSettings *settings)
{
    Check check = {&world->tolerance, PHYS_OK};
    phys_check_settings(&check, settings);
    if (check.error == PHYS_OK) {
        world->header->settings = *settings;
    }
    return check.error;
}

void phys_world_use_grid(PhysWorld *world, bool use_grid)
{
    world->use_grid = use_grid;
}

PhysEvents phys_world_events(const PhysWorld *world)
{
    return (PhysEvents){world->events, world->event_count, world->overflowed};
}

PhysWork phys_world_work(const PhysWorld *world)
{
    return (PhysWork){world->work->done, world->work->was_limited};
}

PhysError phys_static_get_enabled(const PhysWorld *world, PhysStaticId id, bool *enabled)
{
    if (id.index >= world->scenery->static_count) {
        return PHYS_ERROR_STALE_ID;
    }
    const Static *shape = &world->scenery->statics[id.index];
    if (!(shape->surface.flags & PHYS_SWITCHABLE)) {
        return PHYS_ERROR_UNSUPPORTED;
    }
    *enabled = switch_is_on(world, shape->switch_index);
    return PHYS_OK;
}

PhysError phys_static_set_enabled(PhysWorld *world, PhysStaticId id, bool enabled)
{
    bool was_enabled = false;
    PhysError error = phys_static_get_enabled(world, id, &was_enabled);
    if (error == PHYS_OK && enabled != was_enabled) {
        flip_switch(world, world->scenery->statics[id.index].switch_index);
    }
    return error;
}
