#include "tests/physics/fixture.h"

TestSuite(event, .init = open_rig, .fini = close_rig);

static void assert_seen(PhysEventKind begin, uint32_t begins, uint32_t ends)
{
    cr_assert(seen[begin] == begins && seen[begin + 1] == ends, "%u begins and %u ends",
              seen[begin], seen[begin + 1]);
}

Test(event, each_kind_of_sensor_begins_and_ends_once_at_any_speed)
{
    const PhysShape shapes[] = {
        phys_circle(phys_vec(2, 0), 0.01f),
        phys_segment(phys_vec(2, -1), phys_vec(2, 1)),
        phys_capsule(phys_vec(2, -1), phys_vec(2, 1), 0.2f),
        phys_box(phys_vec(2, 0), phys_vec(0.5f, 0.1f), 1),
    };
    static const float speeds[] = {1, 15, 105, 135, 5000};
    for (size_t i = 0; i < 2 * COUNT_OF(shapes) * COUNT_OF(speeds); i++) {
        const PhysSurface sensor = {.flags = PHYS_SENSOR, .entity = 9};
        PhysShape shape = shapes[i / 2 % COUNT_OF(shapes)];
        float speed = speeds[i / 2 / COUNT_OF(shapes)];
        if (i % 2 == 0) {
            rig_add(&rig, shape, sensor);
        }
        PhysBodyId ball =
            add_ball(rig_seal(&rig), still, phys_vec(speed, 0), (PhysSurface){.entity = 4});
        if (i % 2 == 1) {
            add_obstacle(PHYS_STATIC, shape, still, sensor);
        }
        run(speed == 5000 ? 1 : 240);
        assert_seen(PHYS_SENSOR_BEGIN, 1, 1);
        cr_assert(latest[PHYS_SENSOR_END].ball_entity == 4 &&
                  latest[PHYS_SENSOR_END].other_entity == 9);
        assert_vec(velocity_of(ball), speed, 0, 0);
        close_rig();
    }
}

Test(event, sensors_and_walls_are_reported_in_the_order_met)
{
    for (uint32_t i = 3; i >= 1; i--) {
        PhysSurface surface = {
            .restitution = 1, .entity = i, .flags = i == 3 ? PHYS_REPORT_CONTACTS : PHYS_SENSOR};
        rig_add(&rig, phys_segment(phys_vec((float)i, -1), phys_vec((float)i, 1)), surface);
    }
    add_ball(rig_seal(&rig), still, phys_vec(400, 0), dead);
    run(1);
    static const uint32_t expected[] = {1, 1, 2, 2, 3, 2, 2, 1, 1};
    PhysEvents events = phys_world_events(rig.world);
    cr_assert_eq(events.count, COUNT_OF(expected));
    for (uint32_t i = 0; i < events.count; i++) {
        cr_assert_eq(events.items[i].other_entity, expected[i]);
    }
}

Test(event, a_turning_sensor_finds_a_still_ball)
{
    add_ball(rig_seal(&rig), phys_vec(0, 2), still, dead);
    PhysBodyId beam = add_obstacle(PHYS_KINEMATIC, phys_segment(still, phys_vec(3, 0)), still,
                                   (PhysSurface){.flags = PHYS_SENSOR});
    must_succeed(phys_body_set_angular_velocity(rig.world, beam, 5 * 6.2831853f));
    run(60);
    assert_seen(PHYS_SENSOR_BEGIN, 5, 5);
}

Test(event, a_contact_is_reported_if_either_side_asks)
{
    for (uint32_t asks = 0; asks < 4; asks++) {
        add_floor((PhysSurface){
            .restitution = 0.5f, .entity = 7, .flags = asks & 1 ? PHYS_REPORT_CONTACTS : 0});
        add_ball(rig_seal(&rig), phys_vec(0, 1.25f), phys_vec(8, -8),
                 (PhysSurface){.entity = 3, .flags = asks & 2 ? PHYS_REPORT_CONTACTS : 0});
        run(30);
        assert_seen(PHYS_CONTACT_BEGIN, asks != 0, asks != 0);
        close_rig();
    }
    const PhysEvent *begin = &latest[PHYS_CONTACT_BEGIN];
    cr_assert(begin->ball_entity == 3 && begin->other_entity == 7);
    cr_assert(begin->ball.value != 0 && begin->other_body.value == 0);
    assert_near(begin->time, 0.125 - 7 / 60.0, 1e-6);
    assert_near(begin->impulse, 12, 1e-4);
    assert_vec(begin->normal, 0, 1, 1e-6);
    assert_vec(begin->point, 1, 0, 1e-5);
    const PhysEvent end = {.kind = PHYS_CONTACT_END, .ball_entity = 3, .other_entity = 7};
    cr_assert_arr_eq(&latest[PHYS_CONTACT_END], &end, sizeof end);
}

Test(event, a_rest_is_one_touch_which_a_snapshot_keeps_and_a_removal_ends)
{
    rig.gravity = down;
    add_floor((PhysSurface){.flags = PHYS_REPORT_CONTACTS});
    PhysBodyId ball = add_ball(rig_seal(&rig), phys_vec(0, 1), still, (PhysSurface){.entity = 5});
    run(100);
    assert_seen(PHYS_CONTACT_BEGIN, 1, 0);
    uint8_t snapshot[512];
    size_t size = 0;
    must_succeed(phys_world_save(rig.world, snapshot, sizeof snapshot, &size));

    must_succeed(phys_body_remove(rig.world, ball));
    add_ball(rig.world, phys_vec(0, 9), still, (PhysSurface){.entity = 6});
    run(1);
    assert_seen(PHYS_CONTACT_BEGIN, 1, 1);
    cr_assert_eq(latest[PHYS_CONTACT_END].ball_entity, 5);

    must_succeed(phys_world_restore(rig.world, snapshot, size));
    run(100);
    assert_seen(PHYS_CONTACT_BEGIN, 1, 1);
}

Test(event, a_near_miss_is_no_contact)
{
    rig_add(&rig, phys_circle(phys_vec(1, 0.755f), 0.5f),
            (PhysSurface){.flags = PHYS_REPORT_CONTACTS});
    add_ball(rig_seal(&rig), still, phys_vec(1, 0), dead);
    run(120);
    assert_seen(PHYS_CONTACT_BEGIN, 0, 0);
}

Test(event, overflow_is_reported_and_still_every_begin_ends)
{
    for (int lacks_pairs = 0; lacks_pairs < 2; lacks_pairs++) {
        *(lacks_pairs ? &rig.max_pairs : &rig.max_events) = 3;
        rig_add(&rig, phys_box(still, phys_vec(20, 1), 0), (PhysSurface){.flags = PHYS_SENSOR});
        rig_seal(&rig);
        for (int i = 0; i < 8; i++) {
            add_ball(rig.world, phys_vec((float)i, 0), phys_vec(0, 10), dead);
        }
        run(1);
        cr_assert(phys_world_events(rig.world).overflowed);
        run(30);
        cr_assert_not(phys_world_events(rig.world).overflowed);
        assert_seen(PHYS_SENSOR_BEGIN, lacks_pairs ? 3 : 8, lacks_pairs ? 3 : 8);
        close_rig();
    }
}
