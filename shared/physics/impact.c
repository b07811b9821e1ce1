#include "impact.h"

#include "contact.h"
#include "obstacle.h"
#include "pairs.h"
#include "sweep.h"

typedef struct Collision {
    uint32_t ball;
    Ref other;
    PhysVec normal;
    PhysVec relative; /* the ball's velocity as the other's surface sees it */
    PhysVec lag; /* what to add for its true velocity at this moment; see bounce_off_obstacle */
    float least_speed; /* at which the two part */
} Collision;

typedef struct Response {
    PhysVec change; /* of the relative velocity */
    bool bounced;   /* false if the ball came to rest */
    bool inelastic;
} Response;

static Response respond(const PhysWorld *world, const Collision *collision)
{
    const PhysSurface *a = &world->bodies[collision->ball].surface;
    const PhysSurface *b = world_surface(world, collision->other);
    PhysVec normal = collision->normal;
    if (b->exit_speed > 0) {
        PhysVec exit = phys_scale(normal, max_float(b->exit_speed, collision->least_speed));
        return (Response){.change = phys_sub(exit, collision->relative), .bounced = true};
    }
    float approach = -phys_dot(collision->relative, normal);
    bool bounced = approach >= slowest_bounce(world, &world->motions[collision->ball]);
    float restitution = bounced ? max_float(a->restitution, b->restitution) : 0;
    PhysVec actual =
        unrotate(phys_add_scaled(collision->relative, collision->lag, bounced), normal);

    /* The second term keeps the parting speed above a float's rounding at any speed. */
    float parting = collision->least_speed + 1e-6f * (fabsf(actual.x) + fabsf(actual.y));
    float push = max_float(-(1 + restitution) * actual.x, max_float(approach + parting, 0));
    float grip = mixed_friction(a, b) * push;
    return (Response){
        .change = rotate(phys_vec(push, clamp_float(-actual.y, -grip, grip)), normal),
        .bounced = bounced,
        .inelastic = restitution == 0,
    };
}

static void report_hit(PhysWorld *world, const Collision *collision, const Response *response,
                       float mass)
{
    if (!pair_is_reported(world, collision->ball, collision->other)) {
        return;
    }
    const Motion *ball = &world->motions[collision->ball];
    Touch touch = {
        .time = ball->clock,
        .impulse = phys_dot(response->change, collision->normal) * mass,
        .normal = collision->normal,
        .point = phys_add_scaled(ball->position, collision->normal, -ball->radius),
    };
    if (response->bounced) {
        phys_pair_part(world, collision->ball, collision->other);
    }
    phys_pair_touch(world, collision->ball, collision->other, &touch);
}

/* Moves a ball to the moment of a hit. */
static void arrive(PhysWorld *world, uint32_t ball, float time)
{
    Motion *motion = &world->motions[ball];
    if (time > motion->clock) {
        PhysVec travel = phys_scale(motion->velocity, time - motion->clock);
        if (phys_dot(travel, travel) > world->tolerance.skin * world->tolerance.skin) {
            motion->last_normal = phys_vec(0, 0);
        }
        advance_ball(world, ball, time);
    }
}

/* Sends a ball on its way after a hit. */
static void depart(PhysWorld *world, uint32_t ball, PhysVec velocity)
{
    Motion *motion = &world->motions[ball];
    if (has_stalled(motion)) {
        return;
    }
    motion->velocity = limit_length(velocity, world->header->settings.max_speed);
    motion->hits++;
    if (has_stalled(motion)) {
        stall_ball(world, ball);
    }
    phys_sweep_announce(world, ball);
}

static void bounce_off_obstacle(PhysWorld *world, uint32_t ball, Ref obstacle, float time)
{
    Motion *motion = &world->motions[ball];
    arrive(world, ball, time);
    RoundBox pose = phys_obstacle_pose(world, obstacle, time);
    PhysVec surface = phys_obstacle_velocity(world, obstacle, motion->position, time);
    Collision collision = {
        .ball = ball,
        .other = obstacle,
        .normal = phys_box_nearest(&pose, motion->position, motion->radius).normal,
        .relative = phys_sub(motion->velocity, surface),
        /* A step moves a ball at its velocity of mid-step. Bouncing that one instead of the true
         * one would add energy early in a step and remove it late. */
        .lag = phys_scale(motion->gravity, time - world->dt / 2),
        /* A turning surface curves into the ball's path, and would hit it again at once. */
        .least_speed = world->tolerance.part_speed + phys_obstacle_tip_speed(world, obstacle) / 20,
    };
    Response response = respond(world, &collision);
    report_hit(world, &collision, &response, 1 / motion->inverse_mass);

    /* In a wedge, dead hits would hand the ball from side to side until it stalls. */
    PhysVec velocity = phys_add(motion->velocity, response.change);
    bool is_still = is_zero(surface);
    bool is_wedged = response.inelastic && is_still &&
                     phys_dot(motion->last_normal, collision.normal) < 0 &&
                     phys_dot(motion->last_normal, velocity) < 0;
    motion->last_normal = is_still ? collision.normal : phys_vec(0, 0);
    depart(world, ball, is_wedged ? phys_vec(0, 0) : velocity);
    phys_sweep_predict(world, ball);
}

static void bounce_off_ball(PhysWorld *world, uint32_t ball, uint32_t other, float time)
{
    Motion *a = &world->motions[ball];
    Motion *b = &world->motions[other];
    arrive(world, ball, time);
    arrive(world, other, time);
    Collision collision = {
        .ball = ball,
        .other = body_ref(other),
        .normal = phys_balls_nearest(world, ball, other).normal,
        .relative = phys_sub(a->velocity, b->velocity),
        .least_speed = world->tolerance.part_speed,
    };
    Response response = respond(world, &collision);
    float mass = 1 / (a->inverse_mass + b->inverse_mass);
    report_hit(world, &collision, &response, mass);

    depart(world, ball, phys_add_scaled(a->velocity, response.change, mass * a->inverse_mass));
    depart(world, other, phys_add_scaled(b->velocity, response.change, -mass * b->inverse_mass));
    phys_sweep_predict(world, ball);
    phys_sweep_predict(world, other);
}

/* Every path is free up to the time of the latest impact that has been played. */
static void stall_all(PhysWorld *world, float time)
{
    for (uint32_t ball = 0; ball < world->header->slot_count; ball++) {
        Motion *motion = &world->motions[ball];
        if (motion->type == PHYS_DYNAMIC && !has_stalled(motion)) {
            arrive(world, ball, time);
            stall_ball(world, ball);
        }
        queue_set(&world->queue, ball, NO_IMPACT);
    }
}

void phys_impacts_resolve(PhysWorld *world)
{
    for (Impact next; (next = queue_first(&world->queue)) != NO_IMPACT;) {
        world->work->done += WORK_IMPACT;
        uint32_t ball = impact_ball(next);
        Ref other = impact_other(next);
        uint32_t slot = ref_slot(other);
        if (!ref_is_ball(world, other)) {
            bounce_off_obstacle(world, ball, other, impact_time(next));
        } else if (world->motions[slot].version != world->motions[ball].other_version) {
            phys_sweep_predict(world, ball);
        } else {
            bounce_off_ball(world, ball > slot ? ball : slot, ball > slot ? slot : ball,
                            impact_time(next));
        }
        if (work_is_spent(world->work)) {
            stall_all(world, impact_time(next));
        }
    }
}
