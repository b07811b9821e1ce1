/* Bad input returns a named error and changes nothing. */
#include "tests/physics/fixture.h"

#include <fenv.h>

TestSuite(error, .init = open_rig, .fini = close_rig);

#define assert_refused(call, expected)                                                             \
    do {                                                                                           \
        uint64_t before = phys_world_hash(rig.world);                                              \
        PhysError error = (call);                                                                  \
        cr_assert_eq(error, expected, "%s: %s", #call, phys_error_text(error));                    \
        cr_assert_eq(phys_world_hash(rig.world), before);                                          \
    } while (0)

static PhysError try_scenery(const PhysSceneryDef *def)
{
    return phys_scenery_size(def, &(size_t){0});
}

static PhysError try_static(PhysShape shape, PhysSurface surface)
{
    return try_scenery(&(PhysSceneryDef){
        .length = 0.25f, .statics = &(PhysStaticDef){shape, surface}, .static_count = 1});
}

static PhysError try_body(PhysBodyDef def)
{
    return phys_body_create(rig.world, &def, &(PhysBodyId){0});
}

/* Each float of a body's definition and of the settings. */
static void assert_fields_refuse(float bad, PhysError expected)
{
    PhysBodyDef def = {.type = PHYS_KINEMATIC, .shape = phys_box(still, phys_vec(1, 1), 0)};
    PhysSettings set = phys_world_settings(rig.world);
    float *fields[] = {&def.position.x,       &def.velocity.y,         &def.angle,
                       &def.angular_velocity, &def.shape.a.y,          &def.shape.half_extents.x,
                       &def.shape.angle,      &def.shape.radius,       &def.surface.restitution,
                       &def.surface.friction, &def.surface.exit_speed, &set.gravity.x,
                       &set.damping,          &set.max_speed,          &set.rest_drift,
                       &set.rest_speed};
    for (size_t i = 0; i < COUNT_OF(fields); i++) {
        float good = *fields[i];
        *fields[i] = bad;
        assert_refused(i < 11 ? try_body(def) : phys_world_set_settings(rig.world, &set), expected);
        *fields[i] = good;
    }
}

Test(error, numbers_that_are_not_finite_or_far_too_large)
{
    static const float bad[] = {NAN, INFINITY, -INFINITY, 1e30f};
    PhysWorld *world = rig_seal(&rig);
    PhysBodyId ball = add_ball(world, still, phys_vec(1, 0), dead);
    PhysBodyId arm = add_obstacle(PHYS_KINEMATIC, phys_circle(still, 1), phys_vec(5, 5), dead);
    for (size_t i = 0; i < COUNT_OF(bad); i++) {
        PhysError expected = isfinite(bad[i]) ? PHYS_ERROR_OUT_OF_RANGE : PHYS_ERROR_NOT_FINITE;
        PhysVec v = {0, bad[i]};
        assert_fields_refuse(bad[i], expected);
        assert_refused(phys_world_step(world, bad[i]), expected);
        assert_refused(phys_body_set_position(world, ball, v), expected);
        assert_refused(phys_body_set_velocity(world, ball, v), expected);
        assert_refused(phys_body_apply_impulse(world, ball, v), expected);
        assert_refused(phys_body_set_angle(world, arm, bad[i]), expected);
        assert_refused(phys_body_set_angular_velocity(world, arm, bad[i]), expected);
        assert_refused(phys_body_set_surface(world, ball, &(PhysSurface){.friction = bad[i]}),
                       expected);
        assert_refused(try_body((PhysBodyDef){PHYS_DYNAMIC, phys_circle(still, 1), .mass = bad[i]}),
                       expected);
        assert_refused(try_static(phys_segment(still, v), dead), expected);
        assert_refused(try_scenery(&(PhysSceneryDef){.length = bad[i]}), expected);
        assert_refused(
            try_scenery(&(PhysSceneryDef){1, .regions = &(PhysRegionDef){still, {1, 1}, v}, 1}),
            expected);
    }
}

Test(error, sizes_that_are_zero_or_negative)
{
    rig_seal(&rig);
    const PhysShape shapes[] = {
        phys_circle(still, 0),
        phys_circle(still, -1),
        phys_segment(down, down),
        phys_capsule(down, down, 1),
        phys_capsule(still, down, 0),
        phys_box(still, phys_vec(1, 0), 0),
        phys_box(still, phys_vec(-1, 1), 0),
    };
    for (size_t i = 0; i < COUNT_OF(shapes); i++) {
        assert_refused(try_static(shapes[i], dead), PHYS_ERROR_BAD_SIZE);
        assert_refused(try_body((PhysBodyDef){PHYS_STATIC, shapes[i]}), PHYS_ERROR_BAD_SIZE);
    }
    assert_refused(try_body((PhysBodyDef){PHYS_DYNAMIC, phys_circle(still, 0.01f), .mass = 1}),
                   PHYS_ERROR_BAD_SIZE);
    assert_refused(try_body((PhysBodyDef){PHYS_DYNAMIC, phys_circle(still, 1), .mass = 0}),
                   PHYS_ERROR_OUT_OF_RANGE);
    assert_refused(try_scenery(&(PhysSceneryDef){.length = 0}), PHYS_ERROR_BAD_SIZE);
    assert_refused(phys_world_step(rig.world, 0), PHYS_ERROR_OUT_OF_RANGE);
    assert_refused(phys_world_step(rig.world, -1), PHYS_ERROR_OUT_OF_RANGE);
}

Test(error, stale_ids)
{
    PhysWorld *world = rig_seal(&rig);
    PhysBodyId ids[] = {add_ball(world, still, still, dead), {0}, {UINT32_MAX}};
    must_succeed(phys_body_remove(world, ids[0]));
    add_ball(world, still, still, dead);
    for (size_t i = 0; i < COUNT_OF(ids); i++) {
        assert_refused(phys_body_remove(world, ids[i]), PHYS_ERROR_STALE_ID);
        assert_refused(phys_body_get(world, ids[i], &(PhysBodyState){0}), PHYS_ERROR_STALE_ID);
        assert_refused(phys_body_set_position(world, ids[i], down), PHYS_ERROR_STALE_ID);
        assert_refused(phys_body_set_velocity(world, ids[i], down), PHYS_ERROR_STALE_ID);
        assert_refused(phys_body_set_angle(world, ids[i], 1), PHYS_ERROR_STALE_ID);
        assert_refused(phys_body_set_angular_velocity(world, ids[i], 1), PHYS_ERROR_STALE_ID);
        assert_refused(phys_body_set_surface(world, ids[i], &elastic), PHYS_ERROR_STALE_ID);
        assert_refused(phys_body_apply_impulse(world, ids[i], down), PHYS_ERROR_STALE_ID);
    }
    assert_refused(phys_static_set_enabled(world, (PhysStaticId){0}, false), PHYS_ERROR_STALE_ID);
}

Test(error, what_a_kind_of_object_cannot_do)
{
    add_floor(dead);
    PhysWorld *world = rig_seal(&rig);
    PhysBodyId ball = add_ball(world, still, still, dead);
    PhysBodyId post = add_obstacle(PHYS_STATIC, phys_circle(still, 1), down, dead);
    assert_refused(phys_static_set_enabled(world, (PhysStaticId){0}, false),
                   PHYS_ERROR_UNSUPPORTED);
    assert_refused(phys_body_set_velocity(world, post, down), PHYS_ERROR_UNSUPPORTED);
    assert_refused(phys_body_apply_impulse(world, post, down), PHYS_ERROR_UNSUPPORTED);
    assert_refused(phys_body_set_angular_velocity(world, ball, 1), PHYS_ERROR_UNSUPPORTED);
    assert_refused(phys_body_set_surface(world, ball, &(PhysSurface){.flags = PHYS_SENSOR}),
                   PHYS_ERROR_UNSUPPORTED);
    assert_refused(phys_body_set_surface(world, post, &(PhysSurface){.flags = 1 << 20}),
                   PHYS_ERROR_UNSUPPORTED);
    assert_refused(try_body((PhysBodyDef){PHYS_DYNAMIC, phys_segment(still, down), .mass = 1}),
                   PHYS_ERROR_UNSUPPORTED);
    assert_refused(try_body((PhysBodyDef){.shape = phys_circle(still, 1)}), PHYS_ERROR_UNSUPPORTED);
}

Test(error, memory_that_will_not_do_and_a_changed_float_mode)
{
    rig_seal(&rig);
    PhysWorldDef def = phys_world_def(rig.scenery);
    PhysWorld *world = NULL;
    size_t size = 0;
    must_succeed(phys_world_size(&def, &size));
    uint8_t *memory = malloc(size + 1);
    cr_assert_eq(phys_world_init(&def, NULL, size, &world), PHYS_ERROR_BAD_MEMORY);
    cr_assert_eq(phys_world_init(&def, memory, size - 1, &world), PHYS_ERROR_BAD_MEMORY);
    cr_assert_eq(phys_world_init(&def, memory + 1, size, &world), PHYS_ERROR_BAD_MEMORY);
    fesetround(FE_TOWARDZERO);
    cr_assert_eq(phys_world_init(&def, memory, size, &world), PHYS_ERROR_FLOAT_MODE);
    fesetround(FE_TONEAREST);
    def.max_bodies = PHYS_MAX_BODIES + 1;
    cr_assert_eq(phys_world_init(&def, memory, size, &world), PHYS_ERROR_OUT_OF_RANGE);
    cr_assert_null(world);
    free(memory);
}

Test(error, each_has_a_text_of_its_own)
{
    for (int error = PHYS_OK; error <= PHYS_ERROR_SNAPSHOT_CONTENT; error++) {
        for (int other = error + 1; other <= PHYS_ERROR_SNAPSHOT_CONTENT + 1; other++) {
            cr_assert_str_neq(phys_error_text((PhysError)error), phys_error_text((PhysError)other));
        }
    }
}
