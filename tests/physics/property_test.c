/* What must hold in any scene, tried on many random ones. A failure names its seed. */
#include "tests/physics/fixture.h"
#include "tests/scenes/jumble.h"

TestSuite(property, .init = open_rig, .fini = close_rig);

enum { SCENES = 60, TICKS = 400, SNAPSHOT_ROOM = 32 * 1024 };

/* The second world's memory has been used for other things, and with `brute` it has no grid. */
static void assert_twins_agree(bool brute)
{
    for (uint32_t seed = 0; seed < SCENES; seed++) {
        Rig twin = rig_open();
        Mutator first = jumble_build(&rig, seed);
        Mutator second = jumble_build(&twin, seed);
        uint8_t start[SNAPSHOT_ROOM];
        size_t size = 0;
        must_succeed(phys_world_save(twin.world, start, sizeof start, &size));
        for (Mutator detour = second; detour.tick < 20;) {
            jumble_step(&detour, twin.world);
        }
        must_succeed(phys_world_restore(twin.world, start, size));
        phys_world_use_grid(twin.world, !brute);
        for (int tick = 0; tick < TICKS; tick++) {
            require(jumble_step(&first, rig.world) == jumble_step(&second, twin.world),
                    "seed %u, tick %d", seed, tick);
        }
        rig_close(&twin);
        close_rig();
    }
}

Test(property, a_second_run_gives_the_same_bytes)
{
    assert_twins_agree(false);
}

Test(property, the_grid_and_brute_force_give_the_same_bytes)
{
    assert_twins_agree(true);
}

Test(property, rolling_back_gives_the_same_bytes_and_events_as_the_straight_run)
{
    for (uint32_t seed = 100; seed < 100 + SCENES; seed++) {
        Mutator mutator = jumble_build(&rig, seed);
        PhysWorld *other = rig_new_world(&rig);
        while (mutator.tick < TICKS) {
            uint8_t snapshot[SNAPSHOT_ROOM];
            size_t size = 0;
            must_succeed(phys_world_export(rig.world, snapshot, sizeof snapshot, &size));
            require(phys_world_import(other, snapshot, size) == PHYS_OK,
                    "seed %u: a step left a state that cannot travel", seed);
            Mutator again = mutator;
            for (int depth = (int)(1 + 20 * scatter(seed, mutator.tick)); depth > 0; depth--) {
                require(jumble_step(&mutator, rig.world) == jumble_step(&again, other),
                        "seed %u, tick %u", seed, again.tick);
            }
            again.seed++; /* a future that will be rolled back */
            jumble_step(&again, other);
        }
        free(other);
        close_rig();
    }
}

static int8_t open_touches[JUMBLE_ENTITIES][JUMBLE_ENTITIES];

static void tally_events(uint32_t seed)
{
    PhysEvents events = phys_world_events(rig.world);
    for (uint32_t i = 0; i < events.count; i++) {
        const PhysEvent *event = &events.items[i];
        bool begins = event->kind == PHYS_CONTACT_BEGIN || event->kind == PHYS_SENSOR_BEGIN;
        int8_t *open = &open_touches[event->ball_entity][event->other_entity];
        *open = (int8_t)(*open + (begins ? 1 : -1));
        seen[event->kind]++;
        /* An end that overflow put off can come after the same two have met anew. */
        require(*open >= 0 && (*open <= 1 || rig.max_events != 0), "seed %u: %u and %u", seed,
                event->ball_entity, event->other_entity);
    }
}

Test(property, every_begin_has_one_end)
{
    uint32_t sensor_visits = 0;
    for (uint32_t seed = 200; seed < 200 + SCENES; seed++) {
        rig.max_events = seed % 4 == 0 ? 3 : 0;
        Mutator mutator = jumble_build(&rig, seed);
        for (int tick = 0; tick < TICKS + 150; tick++) {
            for (int i = 0; tick == TICKS && i < JUMBLE_BODIES; i++) {
                phys_body_remove(rig.world, mutator.bodies[i]);
            }
            if (tick < TICKS) {
                jumble_step(&mutator, rig.world);
            } else {
                must_succeed(phys_world_step(rig.world, STEP_SECONDS));
            }
            tally_events(seed);
        }
        cr_assert(seen[PHYS_CONTACT_BEGIN] == seen[PHYS_CONTACT_END] &&
                      seen[PHYS_SENSOR_BEGIN] == seen[PHYS_SENSOR_END],
                  "seed %u", seed);
        sensor_visits += seen[PHYS_SENSOR_BEGIN];
        close_rig();
    }
    cr_assert_gt(sensor_visits, 500);
}

Test(property, no_ball_leaves_the_box)
{
    for (uint32_t seed = 300; seed < 300 + SCENES; seed++) {
        Mutator mutator = jumble_build(&rig, seed);
        while (mutator.tick < TICKS) {
            jumble_step(&mutator, rig.world);
            for (int i = 0; i < JUMBLE_BODIES; i++) {
                PhysBodyState body = {0};
                phys_body_get(rig.world, mutator.bodies[i], &body);
                require(body.type != PHYS_DYNAMIC ||
                            (fminf(body.position.x, body.position.y) > 0 &&
                             fmaxf(body.position.x, body.position.y) < JUMBLE_SIZE),
                        "seed %u, tick %u, body %d", seed, mutator.tick, i);
            }
        }
        close_rig();
    }
}

enum { ENERGY_BALLS = 24 };

static float mass_of(uint32_t ball)
{
    return 0.5f + (float)(ball % 4);
}

/* A stored velocity is the mean over the last step, so half a step of gravity is added to it. */
static double energy_of(const PhysBodyId balls[ENERGY_BALLS])
{
    double energy = 0;
    for (uint32_t i = 0; i < ENERGY_BALLS; i++) {
        PhysVec velocity = phys_add_scaled(velocity_of(balls[i]), rig.gravity, STEP_SECONDS / 2);
        energy += (double)(mass_of(i) * (phys_dot(velocity, velocity) / 2 -
                                         phys_dot(rig.gravity, position_of(balls[i]))));
    }
    return energy;
}

/* The causes left out: movers, bumpers, restitution above 1, overlaps and the rest rules. */
Test(property, energy_never_grows_without_a_cause)
{
    for (uint32_t seed = 0; seed < SCENES; seed++) {
        PhysSurface surface = {.restitution = seed % 3 ? scatter(seed, 0) : 1,
                               .friction = seed % 2 ? 0.3f * scatter(seed, 1) : 0};
        rig.gravity = seed % 5 ? down : still;
        rig_add_box(&rig, phys_vec(10, 10), surface);
        for (uint32_t i = 0; i < 12; i++) {
            PhysVec at = {10 * scatter(seed, 10 + i), 6 * scatter(seed, 30 + i)};
            rig_add(&rig,
                    i % 2 ? phys_circle(at, 0.4f) : phys_box(at, phys_vec(0.8f, 0.1f), (float)i),
                    surface);
        }
        PhysSettings settings = phys_world_settings(rig_seal(&rig));
        settings.rest_drift = 0;
        must_succeed(phys_world_set_settings(rig.world, &settings));
        PhysBodyId balls[ENERGY_BALLS];
        for (uint32_t i = 0; i < ENERGY_BALLS; i++) {
            PhysBodyDef def = phys_body_def();
            def.mass = mass_of(i);
            def.position = phys_vec(0.6f + 0.8f * (float)(i % 12), i < 12 ? 8 : 9);
            def.velocity =
                phys_scale(phys_direction(7 * scatter(seed, 50 + i)), 30 * scatter(seed, 2));
            def.surface = surface;
            balls[i] = add_body(rig.world, &def);
        }
        double start = energy_of(balls);
        double lowest = start;
        for (int tick = 0; tick < 900; tick++) {
            run(1);
            double energy = energy_of(balls);
            require(energy <= lowest + start * 1e-5, "seed %u, tick %d: %.9g after %.9g", seed,
                    tick, energy, lowest);
            lowest = fmin(lowest, energy);
        }
        close_rig();
    }
}
