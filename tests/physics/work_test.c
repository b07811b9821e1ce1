/* Scenes that would take without end, were a step's work not limited. */
#include "tests/physics/fixture.h"

TestSuite(work, .init = open_rig, .fini = close_rig);

enum { BALLS = 512, DEFAULT_MAX_WORK = 2000000, PHASES = 5 };

static PhysBodyId balls[BALLS];

static void fill_box(PhysSurface surface)
{
    rig.max_bodies = BALLS;
    rig_add_box(&rig, phys_vec(16, 16), surface);
    rig_seal(&rig);
    for (uint32_t i = 0; i < BALLS; i++) {
        uint32_t row = i / 23;
        balls[i] =
            add_ball(rig.world, phys_vec(0.5f + 0.65f * (float)(i % 23), 0.5f + 0.65f * (float)row),
                     phys_vec(2000 * scatter(i, 1) - 1000, 2000 * scatter(i, 2) - 1000), surface);
    }
}

static void assert_bounded_and_inside(int ticks)
{
    bool was_limited = false;
    for (int tick = 0; tick < ticks; tick++) {
        run(1);
        PhysWork work = phys_world_work(rig.world);
        require(work.units < (uint64_t)(PHASES + 1) * DEFAULT_MAX_WORK, "tick %d", tick);
        was_limited |= work.was_limited;
        for (uint32_t i = 0; i < BALLS; i++) {
            PhysVec at = position_of(balls[i]);
            require(at.x > 0 && at.x < 16 && at.y > 0 && at.y < 16, "ball %u, tick %d", i, tick);
        }
    }
    cr_assert(was_limited);
}

Test(work, balls_that_gain_energy_at_every_hit_stay_in_their_box_and_apart)
{
    fill_box((PhysSurface){.restitution = 1.1f});
    assert_bounded_and_inside(30);
    for (uint32_t i = 0; i < BALLS; i++) {
        for (uint32_t j = 0; j < i; j++) {
            require(phys_length(phys_sub(position_of(balls[i]), position_of(balls[j]))) > 0.47f,
                    "%u and %u", i, j);
        }
    }
}

Test(work, so_do_balls_that_are_buried_in_a_heap_of_shapes)
{
    for (uint32_t i = 0; i < 30000; i++) {
        rig_add(&rig, phys_circle(phys_vec(6 + 4 * scatter(i, 3), 6 + 4 * scatter(i, 4)), 1),
                elastic);
    }
    fill_box(elastic);
    assert_bounded_and_inside(10);
}
