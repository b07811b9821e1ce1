/* Static shapes, gates, bumpers, switches, ejection and the grid. */
#include "tests/physics/fixture.h"

TestSuite(shape, .init = open_rig, .fini = close_rig);

Test(shape, each_kind_reflects_at_the_exact_moment_and_the_ball_travels_on)
{
    /* Each has its surface at x = 2 where the ball meets it. */
    const PhysShape shapes[] = {
        phys_circle(phys_vec(3, 0), 1),
        phys_segment(phys_vec(2, -1), phys_vec(2, 1)),
        phys_segment(phys_vec(2, 0), phys_vec(4, 0)),
        phys_capsule(phys_vec(2.5f, -1), phys_vec(2.5f, 1), 0.5f),
        phys_box(phys_vec(2.5f, 0), phys_vec(1, 0.5f), 1.57079633f),
        phys_box(phys_vec(2 + 1.41421356f, 0), phys_vec(1, 1), 0.78539816f),
    };
    for (size_t i = 0; i < COUNT_OF(shapes); i++) {
        rig_add(&rig, shapes[i], elastic);
        PhysBodyId ball = add_ball(rig_seal(&rig), still, phys_vec(600, 0), dead);
        run(1);
        assert_vec(position_of(ball), 1.75 - (10 - 1.75), 0, 1e-4);
        close_rig();
    }
}

Test(shape, worlds_share_a_scenery_and_not_their_switches)
{
    PhysStaticId barrier = rig_add(&rig, phys_segment(phys_vec(2, -1), phys_vec(2, 1)),
                                   (PhysSurface){.flags = PHYS_SWITCHABLE});
    PhysBodyId ball = add_ball(rig_seal(&rig), still, phys_vec(300, 0), dead);
    PhysWorld *open = rig_new_world(&rig);
    PhysBodyId twin = add_ball(open, still, phys_vec(300, 0), dead);
    must_succeed(phys_static_set_enabled(open, barrier, false));
    cr_assert_neq(phys_world_hash(open), phys_world_hash(rig.world));
    run(1);
    must_succeed(phys_world_step(open, STEP_SECONDS));
    assert_near(position_of(ball).x, 1.75, 1e-3);
    assert_near(state_of(open, twin).position.x, 5, 1e-5);
    bool enabled = false;
    must_succeed(phys_static_get_enabled(rig.world, barrier, &enabled));
    cr_assert(enabled);
    free(open);
}

Test(shape, a_gate_lets_a_ball_through_from_behind_and_then_holds_it)
{
    static const float speeds[] = {6, 9, 40};
    for (size_t i = 0; i < COUNT_OF(speeds); i++) {
        rig.gravity = down;
        add_floor((PhysSurface){.flags = PHYS_ONE_WAY});
        PhysBodyId ball =
            add_ball(rig_seal(&rig), phys_vec(0, -1.2f), phys_vec(0, speeds[i]), dead);
        run(500);
        /* The slowest gets only half way through, and falls back. */
        cr_assert(i == 0 ? position_of(ball).y < -10 : fabsf(position_of(ball).y - 0.25f) < 0.011f,
                  "case %zu", i);
        close_rig();
    }
}

Test(shape, a_bumper_sends_any_ball_out_along_the_normal_at_its_own_speed)
{
    static const float speeds[] = {0.5f, 5, 900};
    for (size_t i = 0; i < COUNT_OF(speeds); i++) {
        rig_add(&rig, phys_circle(still, 1), (PhysSurface){.exit_speed = 20});
        PhysBodyId ball =
            add_ball(rig_seal(&rig), phys_vec(-1.2f, 0.75f), phys_vec(speeds[i], 0), dead);
        run(60);
        assert_vec(velocity_of(ball), -16, 12, 0.2);
        assert_near(phys_length(velocity_of(ball)), 20, 1e-3);
        close_rig();
    }
}

Test(shape, a_ball_made_inside_a_shape_is_put_out_the_nearest_way_without_a_kick)
{
    const PhysShape shapes[] = {
        phys_circle(still, 1),
        phys_capsule(phys_vec(-3, 0), phys_vec(3, 0), 1),
        phys_box(still, phys_vec(3, 1), 0),
    };
    for (size_t i = 0; i < 2 * COUNT_OF(shapes); i++) {
        rig_add(&rig, shapes[i / 2], elastic);
        PhysBodyId ball = add_ball(rig_seal(&rig), phys_vec(0, i % 2 ? -0.3f : 0), still, dead);
        run(1);
        assert_vec(position_of(ball), 0, i % 2 ? -1.25 : 1.25, 1e-4);
        assert_vec(velocity_of(ball), 0, 0, 0);
        close_rig();
    }
}

Test(shape, ejection_goes_around_a_wall_and_never_through_it)
{
    add_floor(dead);
    rig_add(&rig, phys_box(phys_vec(0, 1), phys_vec(2, 1), 0), dead);
    PhysBodyId ball = add_ball(rig_seal(&rig), phys_vec(1, 0.3f), still, dead);
    run(1);
    assert_vec(position_of(ball), 2.25, 0.3, 1e-4);
}

Test(shape, balls_made_on_one_spot_spread_out_inside_their_box)
{
    rig_add_box(&rig, phys_vec(4, 4), dead);
    rig_seal(&rig);
    PhysBodyId balls[20];
    for (size_t i = 0; i < COUNT_OF(balls); i++) {
        balls[i] = add_ball(rig.world, phys_vec(0.3f, 0.3f), still, dead);
    }
    run(120);
    for (size_t i = 0; i < COUNT_OF(balls); i++) {
        PhysVec at = position_of(balls[i]);
        cr_assert(at.x > 0.23f && at.y > 0.23f && at.x < 3.77f && at.y < 3.77f);
        for (size_t j = 0; j < i; j++) {
            cr_assert_gt(phys_length(phys_sub(at, position_of(balls[j]))), 0.475f);
        }
    }
}

Test(shape, a_ball_rolls_over_the_joints_of_a_chain_without_a_hop)
{
    for (int doubling = 0; doubling < 9; doubling++) {
        const PhysVec along = {0.96f, -0.28f};
        float speed = 0.5f * (float)(1 << doubling);
        rig.gravity = down;
        for (int i = -1; i < 300; i++) {
            rig_add(&rig,
                    phys_segment(phys_scale(along, (float)i * 0.7f),
                                 phys_scale(along, (float)(i + 1) * 0.7f)),
                    elastic);
        }
        PhysBodyId ball = add_ball(rig_seal(&rig), phys_scale(phys_perp(along), 0.25f),
                                   phys_scale(along, speed), dead);
        for (int tick = 0; tick < 90; tick++) {
            run(1);
            require(fabsf(phys_dot(position_of(ball), phys_perp(along)) - 0.25f) < 0.002f,
                    "speed %g hops at %d", (double)speed, tick);
        }
        assert_near(phys_length(velocity_of(ball)), speed + 14 * 0.28f * 1.5f, 0.02);
        close_rig();
    }
}

Test(shape, the_grid_equals_brute_force_in_a_dense_cell)
{
    rig.gravity = down;
    rig_add_box(&rig, phys_vec(4, 4), elastic);
    for (uint32_t i = 0; i < 600; i++) {
        PhysVec at = {2 + 0.4f * scatter(i, 0), 2 + 0.4f * scatter(i, 1)};
        rig_add(&rig, phys_circle(at, 0.02f),
                (PhysSurface){.restitution = 0.9f, .flags = PHYS_REPORT_CONTACTS});
    }
    PhysWorld *worlds[] = {rig_seal(&rig), rig_new_world(&rig)};
    phys_world_use_grid(worlds[1], false);
    for (uint32_t i = 0; i < 2 * 12; i++) {
        uint32_t n = i / 2;
        add_ball(worlds[i % 2], phys_vec(0.3f + 0.3f * (float)n, n % 2 ? 3.5f : 1),
                 phys_vec(400 * scatter(n, 2), 30), elastic);
    }
    for (int tick = 0; tick < 200; tick++) {
        run(1);
        must_succeed(phys_world_step(worlds[1], STEP_SECONDS));
        require(phys_world_hash(worlds[0]) == phys_world_hash(worlds[1]), "tick %d", tick);
    }
    cr_assert_gt(seen[PHYS_CONTACT_BEGIN], 100, "%u hits", seen[PHYS_CONTACT_BEGIN]);
    free(worlds[1]);
}
