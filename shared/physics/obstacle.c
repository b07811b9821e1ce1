#include "obstacle.h"

/* The limit on strides of conservative advancement, which is far more than a flipper needs. A ball
 * that needs more is ejected by the next step. */
enum { MAX_ADVANCES = 4096 };

RoundBox phys_body_pose(const Body *body, float time)
{
    PhysVec turn = phys_direction(body->angle + body->angular_velocity * time);
    PhysVec pivot = phys_add_scaled(body->position, body->velocity, time);
    RoundBox pose = body->shape;
    pose.center = phys_add(pivot, rotate(pose.center, turn));
    pose.axis = rotate(pose.axis, turn);
    return pose;
}

float phys_body_reach(const Body *body)
{
    return phys_length(body->shape.center) + phys_length(body->shape.half) + body->shape.radius;
}

RoundBox phys_obstacle_pose(const PhysWorld *world, Ref obstacle, float time)
{
    if (!ref_is_body(obstacle)) {
        return world->scenery->statics[obstacle].box;
    }
    const Body *body = &world->bodies[ref_slot(obstacle)];
    if (body->angular_velocity != 0) {
        return phys_body_pose(body, time);
    }
    RoundBox pose = world->poses[ref_slot(obstacle)];
    pose.center = phys_add_scaled(pose.center, body->velocity, time);
    return pose;
}

static PhysVec sliding_velocity(const PhysWorld *world, Ref obstacle)
{
    return ref_is_body(obstacle) ? world->bodies[ref_slot(obstacle)].velocity : phys_vec(0, 0);
}

PhysVec phys_obstacle_velocity(const PhysWorld *world, Ref obstacle, PhysVec position, float time)
{
    if (!ref_is_body(obstacle)) {
        return phys_vec(0, 0);
    }
    const Body *body = &world->bodies[ref_slot(obstacle)];
    PhysVec arm = phys_sub(position, phys_add_scaled(body->position, body->velocity, time));
    return phys_add_scaled(body->velocity, phys_perp(arm), body->angular_velocity);
}

float phys_obstacle_tip_speed(const PhysWorld *world, Ref obstacle)
{
    if (!ref_is_body(obstacle)) {
        return 0;
    }
    /* Turning moves the core; the rounding about it only slides along itself. */
    const Body *body = &world->bodies[ref_slot(obstacle)];
    return fabsf(body->angular_velocity) *
           (world->motions[ref_slot(obstacle)].radius - body->shape.radius);
}

static bool is_closing(const PhysWorld *world, Ref obstacle, const Motion *ball, float time,
                       const RoundBox *pose, const Nearest *near)
{
    PhysVec surface = phys_obstacle_velocity(world, obstacle, motion_position(ball, time), time);
    bool is_gate = (world_surface(world, obstacle)->flags & PHYS_ONE_WAY) != 0;
    return phys_dot(phys_sub(ball->velocity, surface), near->normal) < 0 &&
           (!is_gate || gate_blocks(world, pose, near));
}

/* Conservative advancement: each stride is too short for the gap to close by more than the slop,
 * however the obstacle turns. With `any_overlap`, it need not be closing. */
static float advance_on_turning(const PhysWorld *world, Ref obstacle, const Motion *ball,
                                bool any_overlap)
{
    const Tolerance *tolerance = &world->tolerance;
    float tip_speed = phys_obstacle_tip_speed(world, obstacle);
    PhysVec relative = phys_sub(ball->velocity, sliding_velocity(world, obstacle));
    float time = ball->clock;
    for (int i = 0; i < MAX_ADVANCES && time <= world->dt; i++) {
        world->work->done += WORK_STRIDE;
        RoundBox pose = phys_obstacle_pose(world, obstacle, time);
        Nearest near = phys_box_nearest(&pose, motion_position(ball, time), ball->radius);
        if (any_overlap ? near.gap <= 0
                        : near.gap < tolerance->slop / 4 &&
                              is_closing(world, obstacle, ball, time, &pose, &near)) {
            return time;
        }
        float fastest_closing = tip_speed - phys_dot(relative, near.normal);
        if (fastest_closing <= 0) {
            break;
        }
        float least_stride =
            clamp_float(near.gap + tolerance->slop / 2, tolerance->slop / 4, tolerance->slop);
        time += max_float(near.gap, least_stride) / fastest_closing;
    }
    return NEVER;
}

static bool gate_stops(const PhysWorld *world, Ref gate, const Motion *ball, float time)
{
    RoundBox pose = phys_obstacle_pose(world, gate, time);
    Nearest near = phys_box_nearest(&pose, motion_position(ball, time), ball->radius);
    return gate_blocks(world, &pose, &near);
}

float phys_obstacle_impact(const PhysWorld *world, Ref obstacle, const Motion *ball)
{
    if (phys_obstacle_tip_speed(world, obstacle) > 0) {
        return advance_on_turning(world, obstacle, ball, false);
    }
    RoundBox pose = phys_obstacle_pose(world, obstacle, ball->clock);
    PhysVec relative = phys_sub(ball->velocity, sliding_velocity(world, obstacle));
    float delay = phys_box_impact(&pose, ball->position, relative, ball->radius,
                                  world->dt - ball->clock, &world->tolerance);
    if (delay == NEVER) {
        return NEVER;
    }
    float time = min_float(ball->clock + delay, world->dt);
    bool is_gate = (world_surface(world, obstacle)->flags & PHYS_ONE_WAY) != 0;
    return !is_gate || gate_stops(world, obstacle, ball, time) ? time : NEVER;
}

float phys_obstacle_entry(const PhysWorld *world, Ref obstacle, const Motion *ball)
{
    if (phys_obstacle_tip_speed(world, obstacle) > 0) {
        return advance_on_turning(world, obstacle, ball, true);
    }
    RoundBox pose = phys_obstacle_pose(world, obstacle, ball->clock);
    PhysVec relative = phys_sub(ball->velocity, sliding_velocity(world, obstacle));
    return ball->clock + phys_box_entry(&pose, ball->position, relative, ball->radius);
}
