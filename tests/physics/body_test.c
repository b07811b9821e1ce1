/* The world's settings, and balls and other bodies. */
#include "tests/physics/fixture.h"

TestSuite(body, .init = open_rig, .fini = close_rig);

Test(body, gravity_accelerates_for_any_step_length)
{
    rig.gravity = down;
    PhysBodyId ball = add_ball(rig_seal(&rig), still, phys_vec(3, 0), dead);
    run(30);
    must_succeed(phys_world_step(rig.world, 0.5f));
    PhysBodyState state = state_of(rig.world, ball);
    assert_vec(state.velocity, 3, -14, 1e-4);
    assert_vec(state.previous_position, 1.5, -14.0 * 30 * 31 / 2 / 3600, 1e-4);
    assert_vec(phys_sub(state.position, state.previous_position), 1.5, -7, 1e-4);
}

Test(body, damping_slows_and_the_cap_limits)
{
    PhysBodyId ball = add_ball(rig_seal(&rig), still, phys_vec(300, 400), dead);
    PhysSettings settings = phys_world_settings(rig.world);
    settings.damping = 60 * (1 / 0.98f - 1);
    settings.max_speed = 100;
    must_succeed(phys_world_set_settings(rig.world, &settings));
    run(1);
    assert_vec(velocity_of(ball), 60, 80, 1e-4);
    run(1);
    assert_vec(velocity_of(ball), 60 * 0.98, 80 * 0.98, 1e-3);
    run(2000);
    cr_assert(velocity_of(ball).x == 0 && !signbit(velocity_of(ball).x), "what is tiny becomes +0");
}

Test(body, a_damped_ball_slides_down_a_gentle_slope_as_it_would_fall)
{
    const PhysVec along = {0.998f, -0.0632f};
    rig.gravity = down;
    rig_add(&rig, phys_segment(phys_scale(along, -9), phys_scale(along, 9)), dead);
    PhysBodyId ball = add_ball(rig_seal(&rig), phys_scale(phys_perp(along), 0.25f), still, dead);
    PhysSettings settings = phys_world_settings(rig.world);
    settings.damping = 1.2f;
    must_succeed(phys_world_set_settings(rig.world, &settings));
    run(360);
    assert_near(phys_length(velocity_of(ball)), 14 * 0.0632 / 1.2, 0.002);
}

Test(body, the_first_region_that_holds_a_ball_gives_its_gravity)
{
    PhysRegionDef regions[] = {{{0, -9}, {4, 9}, {0, 6}}, {{2, -9}, {8, 9}, {0, 3}}};
    rig.scenery_def.regions = regions;
    rig.scenery_def.region_count = 2;
    rig.gravity = down;
    rig_seal(&rig);
    PhysBodyId balls[3];
    for (int i = 0; i < 3; i++) {
        balls[i] = add_ball(rig.world, phys_vec(3 * (float)(i + 1), 0), still, dead);
    }
    run(60);
    assert_near(velocity_of(balls[0]).y, 6, 1e-4);
    assert_near(velocity_of(balls[1]).y, 3, 1e-4);
    assert_near(velocity_of(balls[2]).y, -14, 1e-4);
}

Test(body, a_world_holds_512_and_no_more)
{
    rig.max_bodies = PHYS_MAX_BODIES;
    rig_seal(&rig);
    PhysBodyId id = {0};
    for (int i = 0; i < PHYS_MAX_BODIES; i++) {
        id = add_ball(rig.world, phys_vec((float)i, 0), phys_vec(0, 1), dead);
    }
    uint64_t hash = phys_world_hash(rig.world);
    PhysBodyDef def = phys_body_def();
    cr_assert_eq(phys_body_create(rig.world, &def, &id), PHYS_ERROR_WORLD_FULL);
    cr_assert_eq(phys_world_hash(rig.world), hash);
    run(60);
    assert_vec(position_of(id), 511, 1, 1e-4);
}

Test(body, an_impact_shares_momentum_by_mass)
{
    PhysBodyId light = add_ball(rig_seal(&rig), still, still, elastic);
    PhysBodyDef def = phys_body_def();
    def.mass = 3;
    def.shape.radius = 1;
    def.position = phys_vec(-3, 0);
    PhysBodyId heavy = add_body(rig.world, &def);
    must_succeed(phys_body_apply_impulse(rig.world, heavy, phys_vec(24, 0)));
    run(60);
    assert_vec(velocity_of(heavy), 4, 0, 1e-4);
    assert_vec(velocity_of(light), 12, 0, 1e-4);
    assert_near(position_of(light).x, 12 * (1 - 1.75 / 8), 1e-3);
}

Test(body, restitution_is_the_larger_of_the_two_and_above_one_pops)
{
    static const float cases[][3] = {{0, 0, 0}, {0.5f, 0.2f, 5}, {0.35f, 1.4f, 14}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        add_floor((PhysSurface){.restitution = cases[i][1]});
        PhysBodyId ball = add_ball(rig_seal(&rig), phys_vec(0, 1), phys_vec(2, -10),
                                   (PhysSurface){.restitution = cases[i][0]});
        run(20);
        assert_vec(velocity_of(ball), 2, cases[i][2], 0.002);
        close_rig();
    }
}

Test(body, friction_brakes_a_sliding_ball_at_its_coefficient_times_gravity)
{
    rig.gravity = down;
    add_floor((PhysSurface){.friction = 0.4f});
    PhysBodyId ball = add_ball(rig_seal(&rig), phys_vec(0, 0.25f), phys_vec(5, 0),
                               (PhysSurface){.friction = 0.1f});
    run(60);
    assert_vec(velocity_of(ball), 5 - 0.2 * 14, 0, 1e-3);
    run(120);
    assert_vec(velocity_of(ball), 0, 0, 0);
}

Test(body, a_kinematic_circle_bats_a_ball_and_keeps_its_course)
{
    PhysBodyId ball = add_ball(rig_seal(&rig), phys_vec(2, 0), still, elastic);
    PhysBodyId bat = add_obstacle(PHYS_KINEMATIC, phys_circle(still, 0.5f), still, dead);
    must_succeed(phys_body_set_velocity(rig.world, bat, phys_vec(300, 0)));
    run(1);
    assert_vec(velocity_of(ball), 600, 0, 1e-2);
    assert_vec(position_of(ball), 2 + 2 * (5 - 1.25), 0, 1e-3);
    assert_vec(position_of(bat), 5, 0, 1e-5);
}

Test(body, a_static_body_can_be_moved_and_removed)
{
    PhysBodyId ball = add_ball(rig_seal(&rig), still, phys_vec(10, 0), elastic);
    PhysBodyId post = add_obstacle(PHYS_STATIC, phys_circle(still, 0.5f), phys_vec(2, 0), dead);
    run(15);
    cr_assert_lt(velocity_of(ball).x, 0);
    must_succeed(phys_body_set_position(rig.world, post, phys_vec(-3, 0)));
    run(30);
    cr_assert_gt(velocity_of(ball).x, 0);
    must_succeed(phys_body_set_position(rig.world, post, phys_vec(3, 0)));
    must_succeed(phys_body_remove(rig.world, post));
    run(60);
    cr_assert_gt(position_of(ball).x, 5);
}

Test(body, a_sliding_box_carries_a_ball_by_friction)
{
    rig.gravity = down;
    const PhysSurface rough = {.friction = 1};
    PhysBodyId ball = add_ball(rig_seal(&rig), phys_vec(0, 0.75f), still, rough);
    PhysBodyId lift =
        add_obstacle(PHYS_KINEMATIC, phys_box(still, phys_vec(2, 0.5f), 0), still, rough);
    must_succeed(phys_body_set_velocity(rig.world, lift, phys_vec(1, 0.5f)));
    run(120);
    assert_vec(velocity_of(ball), 1, 0.5, 1e-3);
    assert_near(position_of(ball).y - position_of(lift).y, 0.75, 1e-3);
}

Test(body, a_turning_capsule_or_box_gives_its_surface_velocity)
{
    const PhysShape arms[] = {phys_capsule(still, phys_vec(4, 0), 0.1f),
                              phys_box(phys_vec(2, 0), phys_vec(2, 0.1f), 0)};
    for (size_t i = 0; i < COUNT_OF(arms); i++) {
        PhysBodyId ball = add_ball(rig_seal(&rig), phys_vec(3, 0.35f), still, elastic);
        PhysBodyId arm = add_obstacle(PHYS_KINEMATIC, arms[i], still, dead);
        must_succeed(phys_body_set_angle(rig.world, arm, -0.2f));
        must_succeed(phys_body_set_angular_velocity(rig.world, arm, 18));
        run(1);
        assert_vec(velocity_of(ball), 0, 2 * 18 * 3, 0.5);
        run(600);
        PhysBodyState state = state_of(rig.world, arm);
        cr_assert_leq(fabsf(state.angle), 3.1416f);
        assert_near(state.angle - state.previous_angle, 0.3, 1e-5);
        close_rig();
    }
}

Test(body, a_smooth_spinning_disc_throws_nothing)
{
    PhysBodyId ball = add_ball(rig_seal(&rig), phys_vec(0, 9), phys_vec(0, -5), dead);
    PhysBodyId disc = add_obstacle(PHYS_KINEMATIC, phys_circle(still, 8), still, dead);
    must_succeed(phys_body_set_angular_velocity(rig.world, disc, 100));
    run(30);
    assert_vec(velocity_of(ball), 0, 0, 0.01);
}

Test(body, a_lower_bounce_speed_keeps_a_glancing_ball_off_the_wall)
{
    add_floor(elastic);
    PhysBodyId ball = add_ball(rig_seal(&rig), phys_vec(0, 0.5f), phys_vec(20, -0.5f), dead);
    PhysSettings settings = phys_world_settings(rig.world);
    settings.bounce_speed = 0.1f;
    must_succeed(phys_world_set_settings(rig.world, &settings));
    run(60);
    assert_vec(velocity_of(ball), 20, 0.5, 1e-5);
}

Test(body, balls_can_ignore_each_other_and_still_hit_walls)
{
    const PhysSurface ghost = {.restitution = 1, .layers = 2, .ignores = 2};
    rig_add(&rig, phys_segment(phys_vec(5, -1), phys_vec(5, 1)), dead);
    PhysBodyId moving = add_ball(rig_seal(&rig), still, phys_vec(6, 0), ghost);
    PhysBodyId scoreboard = add_ball(rig.world, phys_vec(2, 0), still, ghost);
    run(60);
    assert_vec(velocity_of(moving), -6, 0, 1e-4);
    must_succeed(phys_body_set_surface(rig.world, scoreboard, &elastic));
    assert_vec(position_of(scoreboard), 2, 0, 0);
    run(30);
    assert_vec(velocity_of(scoreboard), -6, 0, 1e-4);
}

/* A power of two scales floats exactly, so any tolerance that did not scale would show. */
Test(body, the_same_scene_in_other_units_plays_the_same)
{
    PhysVec ends[2];
    for (int i = 0; i < 2; i++) {
        float k = i == 0 ? 1 : 64;
        const PhysSurface surface = {.restitution = 0.6f, .friction = 0.1f};
        rig.scenery_def.length *= k;
        rig.gravity = phys_scale(down, k);
        rig_add_box(&rig, phys_vec(4 * k, 6 * k), surface);
        rig_add(&rig, phys_circle(phys_vec(2 * k, 2 * k), k / 2), surface);
        PhysBodyDef def = phys_body_def();
        def.shape.radius *= k;
        def.position = phys_vec(2 * k, 4 * k);
        def.surface = surface;
        PhysBodyId ball = add_body(rig_seal(&rig), &def);
        run(600);
        ends[i] = phys_scale(position_of(ball), 1 / k);
        close_rig();
    }
    assert_near(ends[0].y, 0.25, 0.011);
    assert_vec(ends[1], ends[0].x, ends[0].y, 0);
}

Test(body, our_sine_and_cosine_are_as_exact_as_promised)
{
    for (int i = -200000; i <= 200000; i++) {
        float angle = (float)i * 0.01024f;
        PhysVec v = phys_direction(angle);
        require(fabs((double)v.x - cos((double)angle)) < 3e-7 &&
                    fabs((double)v.y - sin((double)angle)) < 3e-7,
                "at %g", (double)angle);
    }
    assert_vec(phys_direction(NAN), 1, 0, 0);
}
