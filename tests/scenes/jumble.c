#include "tests/scenes/jumble.h"

#include "base/hash.h"

enum { FIRST_BODY_ENTITY = JUMBLE_ENTITIES - JUMBLE_BODIES };

/* The dice of one object: each numbered throw always falls the same way. */
typedef uint32_t Dice;

static Dice dice_for(uint32_t seed, uint32_t object)
{
    return (Dice)(scatter(seed, object) * (1 << 24)) + object;
}

static float roll(Dice dice, uint32_t throw, float low, float high)
{
    return low + (high - low) * scatter(dice, throw);
}

static bool chance(Dice dice, uint32_t throw, float share)
{
    return scatter(dice, throw) < share;
}

static PhysVec roll_vec(Dice dice, uint32_t throw, float low, float high)
{
    return phys_vec(roll(dice, throw, low, high), roll(dice, throw +100, low, high));
}

static PhysShape roll_shape(Dice dice, PhysVec at)
{
    PhysVec end =
        phys_add_scaled(at, phys_direction(roll(dice, 1, 0, 7)), roll(dice, 2, 0.3f, 2.5f));
    switch ((int)roll(dice, 3, 0, 4)) {
    case 0:
        return phys_circle(at, roll(dice, 4, 0.05f, 0.8f));
    case 1:
        return phys_segment(at, end);
    case 2:
        return phys_capsule(at, end, roll(dice, 4, 0.05f, 0.3f));
    default:
        return phys_box(at, roll_vec(dice, 4, 0.05f, 0.8f), roll(dice, 5, -4, 4));
    }
}

static PhysSurface roll_surface(Dice dice, uint32_t entity, const PhysShape *obstacle)
{
    PhysSurface surface = {
        .restitution = chance(dice, 10, 0.4f) ? 0 : roll(dice, 11, 0, 1),
        .friction = chance(dice, 12, 0.4f) ? 0 : roll(dice, 13, 0, 0.5f),
        .entity = entity,
        .flags = chance(dice, 14, 0.4f) ? PHYS_REPORT_CONTACTS : 0,
        .layers = chance(dice, 15, 0.2f),
        .ignores = chance(dice, 16, 0.2f),
    };
    if (obstacle != NULL) {
        surface.restitution += chance(dice, 17, 0.03f) ? 0.5f : 0;
        surface.exit_speed = chance(dice, 18, 0.03f) ? 12 : 0;
        surface.flags |= chance(dice, 19, 0.2f) ? PHYS_SENSOR : 0;
        surface.flags |=
            obstacle->kind != PHYS_CIRCLE && chance(dice, 20, 0.15f) ? PHYS_ONE_WAY : 0;
    }
    return surface;
}

static void add_random_body(Mutator *mutator, PhysWorld *world, uint32_t index, Dice dice)
{
    PhysBodyDef def = phys_body_def();
    def.position = roll_vec(dice, 30, 1.5f, JUMBLE_SIZE - 1.5f);
    def.velocity = roll_vec(dice, 31, -6, 6);
    if (chance(dice, 32, 0.88f)) {
        def.shape.radius = chance(dice, 33, 0.7f) ? 0.25f : roll(dice, 34, 0.07f, 0.9f);
        def.mass = roll(dice, 35, 0.2f, 5);
    } else {
        def.type = chance(dice, 33, 0.6f) ? PHYS_KINEMATIC : PHYS_STATIC;
        def.shape = roll_shape(dice, phys_vec(0, 0));
        def.velocity = phys_scale(def.velocity, def.type == PHYS_KINEMATIC ? 0.3f : 0);
        def.angular_velocity =
            def.type == PHYS_KINEMATIC && chance(dice, 34, 0.6f) ? roll(dice, 35, -12, 12) : 0;
    }
    def.surface =
        roll_surface(dice, FIRST_BODY_ENTITY + index, def.type == PHYS_DYNAMIC ? NULL : &def.shape);
    mutator->bodies[index] = add_body(world, &def);
}

Mutator jumble_build(Rig *rig, uint32_t seed)
{
    static const PhysRegionDef updraught = {{2, 0}, {4, 9}, {1, 6}};
    Dice dice = dice_for(seed, 0);
    rig_add_box(rig, phys_vec(JUMBLE_SIZE, JUMBLE_SIZE), (PhysSurface){.friction = 0.2f});
    uint32_t count = (uint32_t)roll(dice, 0, 5, 70);
    for (uint32_t i = 0; i < 4; i++) {
        rig->statics[i].surface.entity = i;
    }
    for (uint32_t i = 4; i < count; i++) {
        Dice own = dice_for(seed, i);
        PhysShape shape = roll_shape(own, roll_vec(own, 0, 0, JUMBLE_SIZE));
        PhysSurface surface = roll_surface(own, i, &shape);
        surface.flags |= chance(own, 21, 0.3f) ? PHYS_SWITCHABLE : 0;
        rig_add(rig, shape, surface);
    }
    rig->scenery_def.regions = &updraught;
    rig->scenery_def.region_count = chance(dice, 1, 0.3f);
    rig->gravity = phys_vec(0, chance(dice, 2, 0.85f) ? -14 : 0);
    rig->max_bodies = JUMBLE_BODIES;
    PhysWorld *world = rig_seal(rig);

    Mutator mutator = {.seed = seed, .static_count = count};
    uint32_t bodies = (uint32_t)roll(dice, 3, 1, chance(dice, 4, 0.5f) ? 12 : JUMBLE_BODIES);
    for (uint32_t i = 0; i < bodies; i++) {
        add_random_body(&mutator, world, i, dice_for(seed, FIRST_BODY_ENTITY + i));
    }
    return mutator;
}

/* Some of these do not apply to the body or shape that they pick, and are refused. */
static void mutate(Mutator *mutator, PhysWorld *world, Dice dice)
{
    uint32_t index = (uint32_t)roll(dice, 40, 0, chance(dice, 41, 0.5f) ? 8 : JUMBLE_BODIES);
    PhysBodyId *body = &mutator->bodies[index];
    PhysSurface surface = roll_surface(dice, FIRST_BODY_ENTITY + index, NULL);
    switch ((int)roll(dice, 42, 0, 40)) {
    case 0:
        if (phys_body_remove(world, *body) == PHYS_OK) {
            *body = (PhysBodyId){0};
        } else {
            add_random_body(mutator, world, index, dice);
        }
        break;
    case 1:
        phys_body_apply_impulse(
            world, *body, phys_scale(roll_vec(dice, 43, -9, 9), chance(dice, 44, 0.15f) ? 100 : 1));
        break;
    case 2:
        phys_body_set_position(world, *body, roll_vec(dice, 43, 1.5f, JUMBLE_SIZE - 1.5f));
        break;
    case 3:
        phys_body_set_surface(world, *body, &surface);
        break;
    case 4:
        phys_static_set_enabled(world, (PhysStaticId){index % mutator->static_count},
                                chance(dice, 43, 0.5f));
        break;
    default:
        break;
    }
}

uint64_t jumble_step(Mutator *mutator, PhysWorld *world)
{
    mutate(mutator, world, dice_for(mutator->seed, JUMBLE_ENTITIES + mutator->tick++));
    must_succeed(phys_world_step(world, STEP_SECONDS));
    PhysEvents events = phys_world_events(world);
    return hash_bytes(events.items, events.count * sizeof *events.items,
                      phys_world_hash(world) + events.overflowed);
}
