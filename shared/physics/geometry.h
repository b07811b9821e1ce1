/* Distance and time of impact between a ball and a rounded box.
 *
 * Every shape is a rounded box: a core rectangle grown by a radius. A circle's core is a point and
 * a capsule's a line. A ball against it is a point against the same core with both radii added. */
#pragma once

#include "lanes.h"
#include "tolerance.h"

typedef struct RoundBox {
    PhysVec center;
    PhysVec axis; /* the core's own +x, of unit length */
    PhysVec half; /* of the core */
    float radius;
} RoundBox;

typedef struct Nearest {
    PhysVec normal; /* from the box towards the ball */
    float gap;      /* negative where they overlap */
    bool on_corner; /* the surface curves here, so a ball cannot rest on it stably */
    bool in_core;
} Nearest;

/* The shape must have passed phys_check_shape. */
RoundBox phys_round_box(const PhysShape *shape);

/* Half the size of the upright rectangle about the box. */
PhysVec phys_box_extent(const RoundBox *box);

Nearest phys_box_nearest(const RoundBox *box, PhysVec position, float radius);

/* When a ball first overlaps the box: 0 if it does already, or NEVER. */
float phys_box_entry(const RoundBox *box, PhysVec position, PhysVec velocity, float radius);

/* When, within `duration`, a ball hits the box, or NEVER. Grazes are let through. */
float phys_box_impact(const RoundBox *box, PhysVec position, PhysVec velocity, float radius,
                      float duration, const Tolerance *tolerance);

/* Like phys_box_impact, for a ball at `offset` from the centre of a circle; `reach` is both radii.
 */
float phys_circle_impact(PhysVec offset, PhysVec velocity, float reach, float duration,
                         const Tolerance *tolerance);

/* The vector from the nearest point of a core to a point, both in the core's frame. */
static inline PhysVec core_offset(PhysVec half, PhysVec point)
{
    return phys_sub(point, clamp_vec(point, half));
}

/* Whether a point at `offset` from a convex core is sure to stay beyond `reach` of it while it
 * moves by `travel`. It dismisses nearly every candidate, with no root and one branch. */
static inline bool stays_clear(PhysVec offset, PhysVec travel, float reach)
{
    float squared = phys_dot(offset, offset);
    float along = phys_dot(offset, travel);
    /* The lesser of `along` and 0, in a form that no compiler makes a branch of. */
    float least = squared + 0.5f * (along - fabsf(along));
    return least * fabsf(least) > reach * reach * squared;
}

/* stays_clear, from the offset's products with itself and with the travel. */
static inline Ints lanes_stay_clear(Floats squared, Floats along, Floats reach)
{
    Floats least = squared + 0.5f * (along - lanes_abs(along));
    return least * lanes_abs(least) > reach * reach * squared;
}

static inline bool box_stays_clear(const RoundBox *box, PhysVec position, PhysVec travel,
                                   float radius)
{
    PhysVec local = unrotate(phys_sub(position, box->center), box->axis);
    return stays_clear(core_offset(box->half, local), unrotate(travel, box->axis),
                       box->radius + radius);
}
