#include "geometry.h"

PhysShape phys_circle(PhysVec center, float radius)
{
    return (PhysShape){.kind = PHYS_CIRCLE, .a = center, .radius = radius};
}

PhysShape phys_segment(PhysVec a, PhysVec b)
{
    return (PhysShape){.kind = PHYS_SEGMENT, .a = a, .b = b};
}

PhysShape phys_capsule(PhysVec a, PhysVec b, float radius)
{
    return (PhysShape){.kind = PHYS_CAPSULE, .a = a, .b = b, .radius = radius};
}

PhysShape phys_box(PhysVec center, PhysVec half_extents, float angle)
{
    return (PhysShape){.kind = PHYS_BOX, .a = center, .half_extents = half_extents, .angle = angle};
}

RoundBox phys_round_box(const PhysShape *shape)
{
    RoundBox box = {.center = shape->a, .axis = {1, 0}, .radius = shape->radius};
    if (shape->kind == PHYS_BOX) {
        box.axis = phys_direction(shape->angle);
        box.half = shape->half_extents;
    } else if (shape->kind != PHYS_CIRCLE) {
        PhysVec span = phys_sub(shape->b, shape->a);
        box.center = phys_scale(phys_add(shape->a, shape->b), 0.5f);
        box.axis = phys_normalize(span);
        box.half.x = phys_length(span) / 2;
    }
    return box;
}

PhysVec phys_box_extent(const RoundBox *box)
{
    PhysVec axis = {fabsf(box->axis.x), fabsf(box->axis.y)};
    return phys_vec(axis.x * box->half.x + axis.y * box->half.y + box->radius,
                    axis.y * box->half.x + axis.x * box->half.y + box->radius);
}

/* From inside the core, the way out is through the nearest face. */
static Nearest nearest_from_core(const RoundBox *box, PhysVec local, float reach)
{
    PhysVec depth = {box->half.x - fabsf(local.x), box->half.y - fabsf(local.y)};
    PhysVec normal = depth.x < depth.y ? phys_vec(local.x < 0 ? -1.0f : 1.0f, 0)
                                       : phys_vec(0, local.y < 0 ? -1.0f : 1.0f);
    return (Nearest){
        .normal = rotate(normal, box->axis),
        .gap = -min_float(depth.x, depth.y) - reach,
        .in_core = true,
    };
}

Nearest phys_box_nearest(const RoundBox *box, PhysVec position, float radius)
{
    PhysVec local = unrotate(phys_sub(position, box->center), box->axis);
    PhysVec offset = core_offset(box->half, local);
    float squared = phys_dot(offset, offset);
    if (squared < FLT_MIN) {
        return nearest_from_core(box, local, box->radius + radius);
    }
    float distance = sqrtf(squared);
    /* A face reaches a hair past its ends, so that the seam between two of them is no corner. */
    float margin = distance * 0.001f;
    bool on_face = ((box->half.x > 0) & (fabsf(offset.x) <= margin)) |
                   ((box->half.y > 0) & (fabsf(offset.y) <= margin));
    return (Nearest){
        .normal = rotate(phys_vec(offset.x / distance, offset.y / distance), box->axis),
        .gap = distance - (box->radius + radius),
        .on_corner = !on_face,
    };
}

static float circle_entry(PhysVec offset, PhysVec velocity, float reach)
{
    float outside = phys_dot(offset, offset) - reach * reach;
    if (outside <= 0) {
        return 0;
    }
    /* This form of the quadratic keeps its precision when the path is much longer than the reach.
     */
    float approach = -phys_dot(offset, velocity);
    float miss = cross(offset, velocity);
    float discriminant = reach * reach * phys_dot(velocity, velocity) - miss * miss;
    if (approach <= 0 || discriminant < 0) {
        return NEVER;
    }
    return min_float(outside / (approach + sqrtf(discriminant)), NEVER);
}

/* Narrows [*enter, *leave] to the times at which a coordinate is within +-half. */
static void clip_to_slab(float position, float velocity, float half, float *enter, float *leave)
{
    if (velocity != 0) {
        float a = (-half - position) / velocity;
        float b = (half - position) / velocity;
        *enter = max_float(*enter, min_float(a, b));
        *leave = min_float(*leave, max_float(a, b));
    } else if (fabsf(position) > half) {
        *leave = -1;
    }
}

static float core_entry(PhysVec half, PhysVec position, PhysVec velocity, float reach)
{
    float enter = 0;
    float leave = NEVER;
    clip_to_slab(position.x, velocity.x, half.x + reach, &enter, &leave);
    clip_to_slab(position.y, velocity.y, half.y + reach, &enter, &leave);
    if (enter > leave) {
        return NEVER;
    }
    /* A path that enters the square corner meets the round one or nothing. */
    PhysVec at = phys_add_scaled(position, velocity, enter);
    if (fabsf(at.x) > half.x && fabsf(at.y) > half.y) {
        return circle_entry(phys_sub(position, clamp_vec(at, half)), velocity, reach);
    }
    return enter;
}

float phys_box_entry(const RoundBox *box, PhysVec position, PhysVec velocity, float radius)
{
    return core_entry(box->half, unrotate(phys_sub(position, box->center), box->axis),
                      unrotate(velocity, box->axis), box->radius + radius);
}

/* A path that touches at `touch` and is deeper than the slop at `deep` is an impact, unless it is
 * never that deep (a ball crossing the joint of two segments) or only drifts there after this step.
 */
static float unless_graze(float touch, float deep, float duration, const Tolerance *tolerance)
{
    bool soon = deep <= duration || deep - touch <= tolerance->slop / tolerance->drift_speed;
    return soon ? touch : NEVER;
}

/* Whether the approach is faster than the creep speed. If slower ones were hits, the balls of a
 * pile would pass them on until they stall. A ball that creeps in too far is ejected. */
static bool is_approaching(PhysVec offset, PhysVec velocity, float reach,
                           const Tolerance *tolerance)
{
    return phys_dot(offset, velocity) < -tolerance->creep_speed * reach;
}

float phys_circle_impact(PhysVec offset, PhysVec velocity, float reach, float duration,
                         const Tolerance *tolerance)
{
    if (!is_approaching(offset, velocity, reach, tolerance)) {
        return NEVER;
    }
    float touch = circle_entry(offset, velocity, reach);
    if (touch > duration) {
        return NEVER;
    }
    float deep = circle_entry(offset, velocity, reach - tolerance->slop);
    return unless_graze(touch, deep, duration, tolerance);
}

float phys_box_impact(const RoundBox *box, PhysVec position, PhysVec velocity, float radius,
                      float duration, const Tolerance *tolerance)
{
    PhysVec offset = phys_sub(position, box->center);
    float reach = box->radius + radius;
    if (is_zero(box->half)) {
        return phys_circle_impact(offset, velocity, reach, duration, tolerance);
    }
    PhysVec local = unrotate(offset, box->axis);
    PhysVec heading = unrotate(velocity, box->axis);
    if (!is_approaching(core_offset(box->half, local), heading, reach, tolerance)) {
        return NEVER;
    }
    float touch = core_entry(box->half, local, heading, reach);
    if (touch > duration) {
        return NEVER;
    }
    float deep = core_entry(box->half, local, heading, reach - tolerance->slop);
    return unless_graze(touch, deep, duration, tolerance);
}
