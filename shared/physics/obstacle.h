/* Whatever a ball cannot move, at any moment of a step: scenery, and static and kinematic bodies.
 */
#pragma once

#include "world.h"

/* Where a body's shape is, `time` into the step. */
RoundBox phys_body_pose(const Body *body, float time);

/* The radius of a circle about a body's pivot that holds its shape. */
float phys_body_reach(const Body *body);

RoundBox phys_obstacle_pose(const PhysWorld *world, Ref obstacle, float time);

/* The velocity of the obstacle's surface where it is nearest to a ball at `position`. */
PhysVec phys_obstacle_velocity(const PhysWorld *world, Ref obstacle, PhysVec position, float time);

/* How fast turning moves the farthest point of the obstacle's core. */
float phys_obstacle_tip_speed(const PhysWorld *world, Ref obstacle);

/* When a ball on its present path hits the obstacle, as a time in the step, or NEVER. */
float phys_obstacle_impact(const PhysWorld *world, Ref obstacle, const Motion *ball);

/* When a ball on its present path first overlaps the obstacle; it may be past the step, or NEVER.
 */
float phys_obstacle_entry(const PhysWorld *world, Ref obstacle, const Motion *ball);

/* A one-way shape lets through a ball that is behind it or already part of the way across. */
static inline bool gate_blocks(const PhysWorld *world, const RoundBox *gate, const Nearest *near)
{
    return near->gap > -world->tolerance.overlap && cross(gate->axis, near->normal) > 0.01f;
}
