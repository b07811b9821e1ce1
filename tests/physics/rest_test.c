/* Piles settle, apexes and shallow wedges let go, and nothing else is disturbed. */
#include "tests/physics/fixture.h"

TestSuite(rest, .init = open_rig, .fini = close_rig);

static const PhysSurface smooth = {.restitution = 0.3f, .friction = 0.1f};

static PhysBodyId drop_at(float x, float y, uint32_t seed)
{
    rig.gravity = down;
    PhysSettings settings = phys_world_settings(rig_seal(&rig));
    settings.seed = seed;
    must_succeed(phys_world_set_settings(rig.world, &settings));
    return add_ball(rig.world, phys_vec(x, y), still, smooth);
}

static void switch_rest_rules_off(PhysWorld *world)
{
    PhysSettings settings = phys_world_settings(world);
    settings.rest_drift = 0;
    must_succeed(phys_world_set_settings(world, &settings));
}

Test(rest, a_pile_of_100_balls_comes_to_rest)
{
    for (uint32_t seed = 0; seed < 16; seed++) {
        const PhysSurface surface = {.restitution = seed % 2 ? 0.8f : 0.2f,
                                     .friction = seed / 2 % 2 ? 0.1f : 0.5f};
        rig.gravity = down;
        rig.max_bodies = 100;
        rig_add_box(&rig, phys_vec(seed / 4 % 2 ? 6.1f : 4.2f, 30), surface);
        rig_seal(&rig);
        PhysBodyId balls[100];
        PhysVec settled[100];
        for (uint32_t i = 0; i < 100; i++) {
            uint32_t row = i / 5;
            PhysVec at = {0.4f + 0.75f * (float)(i % 5) + 0.2f * scatter(seed, i),
                          0.5f + 0.6f * (float)row};
            balls[i] = add_ball(rig.world, at, still, surface);
        }
        run(20 * 60);
        for (uint32_t i = 0; i < 100; i++) {
            settled[i] = position_of(balls[i]);
        }
        run(10 * 60);
        for (uint32_t i = 0; i < 100; i++) {
            float moved = phys_length(phys_sub(position_of(balls[i]), settled[i]));
            float speed = phys_length(velocity_of(balls[i]));
            require(moved < 0.005f && speed < 0.005f && settled[i].y > 0.23f,
                    "pile %u, ball %u: moved %g, speed %g", seed, i, (double)moved, (double)speed);
        }
        close_rig();
    }
}

Test(rest, a_ball_leaves_each_kind_of_apex_within_a_second_to_a_side_that_the_seed_picks)
{
    /* Each has its top at the origin. The last stands for another ball. */
    const PhysShape apexes[] = {
        phys_circle(phys_vec(0, -0.25f), 0.25f),
        phys_segment(phys_vec(0, -2), still),
        phys_capsule(phys_vec(0, -0.2f), phys_vec(0, -2), 0.2f),
        phys_box(phys_vec(0, -0.70710678f), phys_vec(0.5f, 0.5f), 0.78539816f),
        phys_segment(phys_vec(-9, -0.5f), phys_vec(9, -0.5f)),
    };
    for (size_t i = 0; i < COUNT_OF(apexes); i++) {
        int lefts = 0;
        for (uint32_t seed = 0; seed < 16; seed++) {
            rig_add(&rig, apexes[i], smooth);
            PhysBodyId ball = drop_at(0, 0.25f, seed);
            if (i + 1 == COUNT_OF(apexes)) {
                add_ball(rig.world, phys_vec(0, -0.25f), still, smooth);
            }
            run(60);
            cr_assert_lt(position_of(ball).y, 0, "apex %zu, seed %u", i, seed);
            lefts += position_of(ball).x < 0;
            close_rig();
        }
        cr_assert(lefts > 0 && lefts < 16);
    }
}

Test(rest, a_rough_or_kinematic_apex_holds_and_so_does_any_with_the_drift_off)
{
    for (int i = 0; i < 3; i++) {
        PhysBodyId ball = drop_at(0, 0.5f, 0);
        add_obstacle(i == 0 ? PHYS_KINEMATIC : PHYS_STATIC, phys_circle(still, 0.25f), still,
                     i == 1 ? (PhysSurface){.friction = 4} : smooth);
        if (i == 2) {
            switch_rest_rules_off(rig.world);
        }
        run(300);
        assert_vec(position_of(ball), 0, 0.5, 1e-5);
        close_rig();
    }
}

Test(rest, a_ball_leaves_a_shallow_wedge_within_two_seconds)
{
    /* Between two pegs, from normals just over 60 degrees apart to a gap that it almost falls
     * through. */
    for (int degrees = 31; degrees <= 80; degrees++) {
        PhysVec normal = phys_direction((float)degrees * 0.01745329f);
        rig_add(&rig, phys_circle(phys_vec(-0.5f * normal.y, 0), 0.25f), smooth);
        rig_add(&rig, phys_circle(phys_vec(0.5f * normal.y, 0), 0.25f), smooth);
        PhysBodyId ball = drop_at(0, 0.5f * normal.x, (uint32_t)degrees);
        run(120);
        cr_expect_lt(position_of(ball).y, -0.25f, "still there at %d degrees", degrees);
        close_rig();
    }
}

Test(rest, a_deep_v_is_given_up_on)
{
    rig_add(&rig, phys_segment(still, phys_vec(-3, 6)), smooth);
    rig_add(&rig, phys_segment(still, phys_vec(3, 6)), smooth);
    PhysBodyId ball = drop_at(0, 0.6f, 0);
    run(10 * 60);
    for (int tick = 0; tick < 200; tick++) {
        run(1);
        require(phys_length(velocity_of(ball)) < 1e-4f, "it still stirs at %d", tick);
    }
}

Test(rest, a_ball_stays_cradled_on_a_flipper)
{
    rig_add(&rig, phys_segment(still, phys_vec(-3, 2)), smooth);
    PhysBodyId ball = drop_at(-1, 1.2f, 0);
    add_obstacle(PHYS_KINEMATIC, phys_capsule(still, phys_vec(1.7f, 1.1f), 0.1f), still, smooth);
    run(300);
    PhysVec cradled = position_of(ball);
    for (int tick = 0; tick < 300; tick++) {
        run(1);
        require(phys_length(phys_sub(position_of(ball), cradled)) < 1e-4f, "it moves at %d", tick);
    }
}

Test(rest, a_field_of_pegs_traps_no_ball)
{
    for (int row = 0; row < 8; row++) {
        for (int column = -30; column < 30; column++) {
            rig_add(
                &rig,
                phys_circle(phys_vec(1.1f * ((float)column + 0.5f * (float)(row % 2)), -(float)row),
                            0.25f),
                smooth);
        }
    }
    PhysBodyId balls[30] = {drop_at(0, 1, 0)};
    for (int i = 1; i < 30; i++) {
        balls[i] = add_ball(rig.world, phys_vec(0.55f * (float)(i % 2 ? i : -i), 1), still, smooth);
    }
    run(20 * 60);
    for (int i = 0; i < 30; i++) {
        cr_expect_lt(position_of(balls[i]).y, -9, "ball %d is at %g, %g", i,
                     (double)position_of(balls[i]).x, (double)position_of(balls[i]).y);
    }
}

static void count_difference(void *context, const PhysDifference *difference)
{
    *(int *)context += strcmp(difference->field, "settings.rest_drift") != 0;
}

Test(rest, flat_rests_and_fast_balls_are_the_same_bytes_with_the_rules_off)
{
    rig.gravity = down;
    rig_add_box(&rig, phys_vec(10, 10), smooth);
    rig_add(&rig, phys_box(phys_vec(3, 1), phys_vec(1, 0.2f), 0), smooth);
    rig_add(&rig, phys_capsule(phys_vec(6, 1), phys_vec(8, 1), 0.2f), smooth);
    rig_add(&rig, phys_segment(phys_vec(8.5f, 2), phys_vec(9, 2)), smooth);
    rig_add(&rig, phys_segment(phys_vec(9, 2), phys_vec(9.5f, 2)), smooth);
    rig_add(&rig, phys_segment(phys_vec(0, 4), phys_vec(10, 4)), elastic);
    for (int i = 1; i < 5; i++) {
        rig_add(&rig, phys_circle(phys_vec(2 * (float)i, 7), 0.3f), elastic);
    }
    PhysWorld *worlds[] = {rig_seal(&rig), rig_new_world(&rig)};
    switch_rest_rules_off(worlds[1]);
    for (int i = 0; i < 2; i++) {
        add_ball(worlds[i], phys_vec(3, 2), still, smooth);
        add_ball(worlds[i], phys_vec(7, 2), still, smooth);
        add_ball(worlds[i], phys_vec(9, 3), still, smooth);                      /* over a seam */
        add_ball(worlds[i], phys_vec(0.25f, 0.25f), phys_vec(-0.5f, 0), smooth); /* in a corner */
        add_ball(worlds[i], phys_vec(5, 9), phys_vec(40, 25), elastic);
    }
    for (int tick = 0; tick < 1200; tick++) {
        int differences = 0;
        run(1);
        must_succeed(phys_world_step(worlds[1], STEP_SECONDS));
        phys_world_compare(worlds[0], worlds[1], count_difference, &differences);
        require(differences == 0, "tick %d", tick);
    }
    free(worlds[1]);
}
