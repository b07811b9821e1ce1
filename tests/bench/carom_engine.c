#include "base/memory.h"
#include "tests/bench/engine.h"

typedef struct Carom {
    FieldRig field;
    size_t capacity;
    uint8_t *snapshots;
    size_t sizes[ROLLBACK_TICKS + 1];
} Carom;

static void *open_carom(const FieldScene *scene, int variant)
{
    (void)variant;
    Carom *carom = must_allocate(1, sizeof *carom);
    field_open(&carom->field, scene);
    carom->capacity = phys_snapshot_capacity(carom->field.rig.world);
    carom->snapshots = must_allocate(ROLLBACK_TICKS + 1, carom->capacity);
    return carom;
}

static void close_carom(void *world)
{
    Carom *carom = world;
    rig_close(&carom->field.rig);
    free(carom->snapshots);
    free(carom);
}

static PhysWorld *physics_of(void *world)
{
    return ((Carom *)world)->field.rig.world;
}

static void kick(void *world, uint32_t tick)
{
    field_kick_all(&((Carom *)world)->field, tick);
}

static void step(void *world)
{
    phys_world_step(physics_of(world), STEP_SECONDS);
}

static PhysVec position(void *world, uint32_t ball)
{
    return state_of(physics_of(world), ((Carom *)world)->field.balls[ball]).position;
}

static size_t save(void *world, int slot)
{
    Carom *carom = world;
    must_succeed(phys_world_save(physics_of(world), carom->snapshots + slot * carom->capacity,
                                 carom->capacity, &carom->sizes[slot]));
    return carom->sizes[slot];
}

static void restore(void *world, int slot)
{
    Carom *carom = world;
    must_succeed(phys_world_restore(physics_of(world), carom->snapshots + slot * carom->capacity,
                                    carom->sizes[slot]));
}

static uint64_t hash(void *world)
{
    return phys_world_hash(physics_of(world));
}

static const char *const variants[] = {"", NULL};

const Engine carom_engine = {"carom", variants, open_carom, close_carom, kick,
                             step,    position, save,       restore,     hash};
