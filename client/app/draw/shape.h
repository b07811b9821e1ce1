/* What the canvas draws: a convex polygon, grown by a radius. */
#pragma once

#include <carom/physics.h>

typedef struct Box {
    float x, y, w, h;
} Box;

typedef struct Shape {
    PhysVec points[4]; /* clockwise on the screen */
    uint32_t count;
    float radius;
} Shape;

static inline Shape shape_disc(PhysVec center, float radius)
{
    return (Shape){{center}, 1, radius};
}

static inline Shape shape_capsule(PhysVec a, PhysVec b, float radius)
{
    PhysVec offset = phys_sub(b, a);
    return (Shape){{a, b}, phys_dot(offset, offset) > 0.01f ? 2 : 1, radius};
}

/* The corners' radius must be under half of either side. */
static inline Shape shape_box(Box box, float radius)
{
    float left = box.x + radius;
    float right = box.x + box.w - radius;
    float top = box.y + radius;
    float bottom = box.y + box.h - radius;
    return (Shape){{{left, top}, {right, top}, {right, bottom}, {left, bottom}}, 4, radius};
}

static inline PhysVec box_center(Box box)
{
    return phys_vec(box.x + box.w / 2, box.y + box.h / 2);
}

static inline bool box_contains(Box box, PhysVec point)
{
    return point.x >= box.x && point.x < box.x + box.w && point.y >= box.y &&
           point.y < box.y + box.h;
}
