#include "check.h"

const char *phys_error_text(PhysError error)
{
    static const char *const texts[] = {
        [PHYS_OK] = "no error",
        [PHYS_ERROR_NOT_FINITE] = "a number is NaN or infinite",
        [PHYS_ERROR_BAD_SIZE] = "a size is zero, negative or too small",
        [PHYS_ERROR_OUT_OF_RANGE] = "a number is out of range",
        [PHYS_ERROR_UNSUPPORTED] = "not possible for this kind of body or shape",
        [PHYS_ERROR_STALE_ID] = "the id names nothing in this world",
        [PHYS_ERROR_WORLD_FULL] = "the world has no room for another body",
        [PHYS_ERROR_BAD_MEMORY] = "the memory is missing, too small or misaligned",
        [PHYS_ERROR_FLOAT_MODE] = "the thread's floating-point mode is not the default",
        [PHYS_ERROR_SNAPSHOT_LENGTH] = "the snapshot has the wrong length",
        [PHYS_ERROR_SNAPSHOT_LAYOUT] = "the snapshot has another layout",
        [PHYS_ERROR_SNAPSHOT_SCENERY] = "the snapshot is of another scenery",
        [PHYS_ERROR_SNAPSHOT_CAPACITY] = "the snapshot is of a world with other capacities",
        [PHYS_ERROR_SNAPSHOT_CHECKSUM] = "the snapshot's checksum is wrong",
        [PHYS_ERROR_SNAPSHOT_CONTENT] = "the snapshot holds an impossible value",
    };
    return (size_t)error < sizeof texts / sizeof texts[0] ? texts[error] : "unknown error";
}

void phys_check_memory(Check *check, const void *memory, size_t size, size_t needed)
{
    bool aligned = (uintptr_t)memory % sizeof(uint64_t) == 0;
    check_that(check, memory != NULL && aligned && size >= needed, PHYS_ERROR_BAD_MEMORY);
}

static void check_size(Check *check, float size, float least)
{
    check_that(check, isfinite(size), PHYS_ERROR_NOT_FINITE);
    check_that(check, size >= least, PHYS_ERROR_BAD_SIZE);
    check_range(check, size, 0, check->tolerance->limit);
}

static void check_radians(Check *check, float radians)
{
    check_range(check, radians, -PHYS_MAX_RADIANS, PHYS_MAX_RADIANS);
}

void phys_check_shape(Check *check, const PhysShape *shape)
{
    float tiny = check->tolerance->length * 0.0001f;
    bool is_round = shape->kind == PHYS_CIRCLE || shape->kind == PHYS_CAPSULE;
    check_that(check, (uint32_t)shape->kind <= PHYS_BOX, PHYS_ERROR_UNSUPPORTED);
    check_vec(check, shape->a);
    check_size(check, shape->radius, is_round ? tiny : 0);
    if (shape->kind == PHYS_BOX) {
        check_size(check, shape->half_extents.x, tiny);
        check_size(check, shape->half_extents.y, tiny);
        check_radians(check, shape->angle);
    } else if (shape->kind != PHYS_CIRCLE) {
        check_vec(check, shape->b);
        check_size(check, phys_length(phys_sub(shape->b, shape->a)), tiny);
    }
}

void phys_check_surface(Check *check, const PhysSurface *surface, const RoundBox *box)
{
    const uint32_t known = PHYS_SENSOR | PHYS_REPORT_CONTACTS | PHYS_ONE_WAY | PHYS_SWITCHABLE;
    check_range(check, surface->restitution, 0, 16);
    check_range(check, surface->friction, 0, 16);
    check_range(check, surface->exit_speed, 0, check->tolerance->limit);
    check_that(check, (surface->flags & ~known) == 0, PHYS_ERROR_UNSUPPORTED);
    check_that(check, !(surface->flags & PHYS_ONE_WAY) || !is_zero(box->half),
               PHYS_ERROR_UNSUPPORTED);
}

void phys_check_settings(Check *check, const PhysSettings *settings)
{
    float limit = check->tolerance->limit;
    check_vec(check, settings->gravity);
    check_range(check, settings->damping, 0, 1000);
    check_range(check, settings->max_speed, check->tolerance->zero_speed, limit);
    check_range(check, settings->bounce_speed, check->tolerance->creep_speed, limit);
    check_range(check, settings->rest_drift, 0, limit);
    check_range(check, settings->rest_speed, 0, limit);
    check_that(check, settings->rest_steps >= 1 && settings->rest_steps <= UINT8_MAX,
               PHYS_ERROR_OUT_OF_RANGE);
}

static void check_round_box(Check *check, const RoundBox *box)
{
    check_vec(check, box->center);
    check_range(check, phys_dot(box->axis, box->axis), 0.9999f, 1.0001f);
    check_size(check, box->half.x, 0);
    check_size(check, box->half.y, 0);
    check_size(check, box->radius, 0);
}

static void check_ball(Check *check, const Body *ball)
{
    bool is_plain_circle = is_zero(ball->shape.half) && is_zero(ball->shape.center);
    bool is_solid = !(ball->surface.flags & PHYS_SENSOR) && ball->surface.exit_speed == 0;
    check_that(check, is_plain_circle && is_solid && ball->angle == 0, PHYS_ERROR_UNSUPPORTED);
    check_size(check, ball->shape.radius, check->tolerance->length / 4);
    check_range(check, ball->inverse_mass, 1 / MAX_MASS, 1 / MIN_MASS);
}

void phys_check_body(Check *check, const Body *body)
{
    check_that(check, body->type >= PHYS_DYNAMIC && body->type <= PHYS_STATIC,
               PHYS_ERROR_UNSUPPORTED);
    check_vec(check, body->position);
    check_vec(check, body->previous_position);
    check_vec(check, body->velocity);
    check_vec(check, body->wedge_position);
    check_radians(check, body->angle);
    check_range(check, body->previous_angle, -2 * PHYS_MAX_RADIANS, 2 * PHYS_MAX_RADIANS);
    check_radians(check, body->angular_velocity);
    check_round_box(check, &body->shape);
    phys_check_surface(check, &body->surface, &body->shape);

    bool may_slide = body->type != PHYS_STATIC;
    bool may_turn = body->type == PHYS_KINEMATIC;
    check_that(check, may_slide || is_zero(body->velocity), PHYS_ERROR_UNSUPPORTED);
    check_that(check, may_turn || body->angular_velocity == 0, PHYS_ERROR_UNSUPPORTED);
    check_that(check, !(body->surface.flags & PHYS_SWITCHABLE), PHYS_ERROR_UNSUPPORTED);
    if (body->type == PHYS_DYNAMIC) {
        check_ball(check, body);
    } else {
        check_range(check, body->inverse_mass, 0, 0);
    }
}
