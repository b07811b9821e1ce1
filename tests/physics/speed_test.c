/* Exact at any speed: nothing escapes, and nothing passes through anything. */
#include "tests/physics/fixture.h"

TestSuite(speed, .init = open_rig, .fini = close_rig);

enum { CASES = 100000 };

Test(speed, a_ball_bounces_the_ideal_number_of_times)
{
    static const uint32_t cases[][2] = {{50, 53}, {200, 211}, {1000, 1053}, {5000, 5263}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        rig_add_box(&rig, phys_vec(10, 10),
                    (PhysSurface){.restitution = 1, .flags = PHYS_REPORT_CONTACTS});
        PhysBodyId ball =
            add_ball(rig_seal(&rig), phys_vec(5, 5), phys_vec((float)cases[i][0], 0), dead);
        run(600);
        cr_assert_eq(seen[PHYS_CONTACT_BEGIN], cases[i][1], "%u bounces", seen[PHYS_CONTACT_BEGIN]);
        assert_near(fabsf(velocity_of(ball).x), cases[i][0], 0);
        close_rig();
    }
}

/* How far a point is inside a triangle whose corners run anticlockwise. */
static float depth_in(const PhysVec corners[3], PhysVec point)
{
    float depth = INFINITY;
    for (int i = 0; i < 3; i++) {
        PhysVec inward = phys_perp(phys_normalize(phys_sub(corners[(i + 1) % 3], corners[i])));
        depth = fminf(depth, phys_dot(phys_sub(point, corners[i]), inward));
    }
    return depth;
}

static void shoot_in_triangle(uint32_t shot, const PhysVec corners[3], PhysBodyId ball)
{
    PhysVec from =
        phys_add_scaled(phys_scale(phys_add(corners[1], corners[2]), 0.45f), corners[0], 0.1f);
    PhysVec aim = phys_direction(7 * scatter(shot, 0));
    if (shot % 2 == 0) {
        aim = phys_normalize(phys_add_scaled(phys_sub(corners[0], from), aim, scatter(shot, 1)));
    }
    PhysSurface surface = {.restitution = shot % 3 == 0 ? (float)(shot / 3 % 2) : scatter(shot, 2),
                           .friction = shot % 5 == 0 ? 0.2f : 0};
    must_succeed(phys_body_set_surface(rig.world, ball, &surface));
    must_succeed(phys_body_set_position(rig.world, ball, from));
    must_succeed(phys_body_set_velocity(
        rig.world, ball,
        phys_scale(aim, shot % 4 == 0 ? 5000 : 5000 * scatter(shot, 3) * scatter(shot, 4))));
    for (int tick = 0; tick < 6; tick++) {
        run(1);
        float depth = depth_in(corners, position_of(ball));
        require(depth > 0.235f, "shot %u, tick %d: %g from the wall", shot, tick, (double)depth);
    }
}

Test(speed, no_shot_escapes_a_triangle_however_acute)
{
    for (uint32_t shot = 0; shot < CASES;) {
        /* The corner at the origin is from 2 to 90 degrees, and turned any way. */
        float half_angle = 0.0175f + 0.77f * scatter(shot, 5) * scatter(shot, 6);
        float turn = 7 * scatter(shot, 7);
        PhysVec corners[] = {still, phys_scale(phys_direction(turn - half_angle), 30),
                             phys_scale(phys_direction(turn + half_angle), 30)};
        corners[1] = phys_scale(corners[1], 1 + 0.02f / half_angle);
        corners[2] = phys_scale(corners[2], 1 + 0.02f / half_angle);
        for (int i = 0; i < 3; i++) {
            rig_add(&rig, phys_segment(corners[i], corners[(i + 1) % 3]),
                    (PhysSurface){.friction = 1});
        }
        rig.gravity = down;
        PhysBodyId ball = add_ball(rig_seal(&rig), still, still, dead);
        for (uint32_t last = shot + 500; shot < last; shot++) {
            shoot_in_triangle(shot, corners, ball);
        }
        close_rig();
    }
}

Test(speed, no_ball_passes_through_another)
{
    PhysBodyId a = add_ball(rig_seal(&rig), still, still,
                            (PhysSurface){.restitution = 0.5f, .flags = PHYS_REPORT_CONTACTS});
    PhysBodyId b = add_ball(rig.world, still, still, dead);
    for (uint32_t i = 0; i < CASES; i++) {
        /* Left alone, their centres would pass within 0.48 of each other at `time`. */
        float time = (0.1f + 0.85f * scatter(i, 0)) * STEP_SECONDS;
        PhysVec heading = phys_direction(7 * scatter(i, 1));
        float closing = 0.6f / time + 4600 * scatter(i, 2) * scatter(i, 3);
        PhysVec vb = phys_scale(phys_direction(7 * scatter(i, 4)), 2000 * scatter(i, 5));
        PhysVec va = phys_add_scaled(vb, heading, closing);
        PhysVec miss = phys_scale(phys_perp(heading), 0.96f * (scatter(i, 6) - 0.5f));
        must_succeed(phys_body_set_position(rig.world, a, phys_add_scaled(miss, va, -time)));
        must_succeed(phys_body_set_position(rig.world, b, phys_scale(vb, -time)));
        must_succeed(phys_body_set_velocity(rig.world, a, va));
        must_succeed(phys_body_set_velocity(rig.world, b, vb));
        run(1);
        PhysVec apart = phys_sub(position_of(a), position_of(b));
        require(seen[PHYS_CONTACT_BEGIN] == i + 1 && phys_length(apart) > 0.489f, "case %u", i);
        require(phys_dot(apart, latest[PHYS_CONTACT_BEGIN].normal) < 0,
                "case %u: on the wrong side", i);
    }
}

/* A ball's place in the frame of a flipper that lies along its own +x. */
static PhysVec seen_from(PhysBodyId flipper, PhysBodyId ball)
{
    PhysVec axis = phys_direction(state_of(rig.world, flipper).angle);
    return phys_vec(phys_dot(position_of(ball), axis),
                    phys_dot(position_of(ball), phys_perp(axis)));
}

/* The flipper of a pinball table, at this scale: 50 long, 8 wide, and a ball of radius 6. */
Test(speed, no_ball_passes_through_a_turning_capsule)
{
    const float length = 50.0f / 24;
    const float reach = 0.25f + 4.0f / 24;
    rig.gravity = down;
    PhysBodyId ball = add_ball(rig_seal(&rig), still, still, dead);
    PhysBodyId flipper = add_obstacle(
        PHYS_KINEMATIC, phys_capsule(still, phys_vec(length, 0), 4.0f / 24), still, dead);
    uint32_t struck = 0;
    for (uint32_t i = 0; i < CASES; i++) {
        PhysSurface surface = {.restitution = i % 2 ? 0 : scatter(i, 0),
                               .flags = PHYS_REPORT_CONTACTS};
        PhysVec start = {length * scatter(i, 1), reach + 0.6f * scatter(i, 2)};
        PhysVec velocity = phys_scale(phys_direction(-1.5708f + 2 * (scatter(i, 3) - 0.5f)),
                                      (i % 10 ? 70 : 5000) * scatter(i, 4));
        must_succeed(phys_body_set_surface(rig.world, ball, &surface));
        must_succeed(phys_body_set_position(rig.world, ball, start));
        must_succeed(phys_body_set_velocity(rig.world, ball, velocity));
        must_succeed(phys_body_set_angle(rig.world, flipper, 0));
        uint32_t hits = seen[PHYS_CONTACT_BEGIN];
        for (uint32_t tick = 0; tick < 3; tick++) {
            /* Up to 0.7 rad a tick, with a reversal in mid-swing in half of the cases. */
            float swing = 42 * scatter(i, 5) * (tick == 1 && i % 4 < 2 ? -1.0f : 1.0f);
            must_succeed(phys_body_set_angular_velocity(rig.world, flipper, swing));
            PhysVec before = seen_from(flipper, ball);
            run(1);
            PhysVec after = seen_from(flipper, ball);
            float gap =
                phys_length(phys_sub(after, phys_vec(clampf(after.x, 0, length), 0))) - reach;
            bool stayed_beside = fminf(before.x, after.x) > 0 &&
                                 fmaxf(phys_length(before), phys_length(after)) < length;
            require(gap > -0.011f && !(stayed_beside && before.y * after.y < 0),
                    "case %u, tick %u: gap %g", i, tick, (double)gap);
        }
        struck += seen[PHYS_CONTACT_BEGIN] > hits;
    }
    cr_assert_gt(struck, CASES * 3 / 4, "only %u were struck", struck);
}

Test(speed, a_ball_squeezed_by_a_mover_stays_inside_the_walls)
{
    rig_add_box(&rig, phys_vec(6, 6), dead);
    PhysBodyId ball = add_ball(rig_seal(&rig), still, still, dead);
    PhysBodyId press =
        add_obstacle(PHYS_KINEMATIC, phys_box(still, phys_vec(1.5f, 0.4f), 0), still, dead);
    for (uint32_t i = 0; i < 2000; i++) {
        must_succeed(phys_body_set_surface(rig.world, ball,
                                           &(PhysSurface){.restitution = 0.5f * (float)(i % 4)}));
        must_succeed(phys_body_set_position(
            rig.world, ball, phys_vec(0.25f + 2 * scatter(i, 0), 0.25f + scatter(i, 1))));
        must_succeed(phys_body_set_velocity(rig.world, ball, still));
        must_succeed(phys_body_set_position(rig.world, press, phys_vec(1, 2.5f)));
        must_succeed(phys_body_set_angle(rig.world, press, i % 3 ? scatter(i, 2) - 0.5f : 0));
        must_succeed(
            phys_body_set_velocity(rig.world, press, phys_vec(0, -5 - 40 * scatter(i, 3))));
        must_succeed(phys_body_set_angular_velocity(rig.world, press, i % 5 ? 0 : 9));
        for (int tick = 0; tick < 40; tick++) {
            run(1);
            PhysVec off = phys_sub(position_of(ball), phys_vec(3, 3));
            require(fmaxf(fabsf(off.x), fabsf(off.y)) < 2.765f, "case %u, tick %d", i, tick);
        }
    }
}

Test(speed, between_two_popping_walls_the_cap_holds)
{
    rig_add_box(&rig, phys_vec(1, 1), (PhysSurface){.restitution = 16});
    PhysBodyId ball = add_ball(rig_seal(&rig), phys_vec(0.5f, 0.5f), phys_vec(3, 2), dead);
    run(600);
    assert_near(phys_length(velocity_of(ball)), phys_world_settings(rig.world).max_speed, 1);
    assert_vec(position_of(ball), 0.5, 0.5, 0.261);
}
