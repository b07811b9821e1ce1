/* One step of a world, from gravity to events. */
#include "check.h"
#include "eject.h"
#include "impact.h"
#include "island.h"
#include "obstacle.h"
#include "pairs.h"
#include "rest.h"
#include "solver.h"
#include "sweep.h"

static inline void start_ball(PhysWorld *world, const PhysSettings *settings, uint32_t slot)
{
    Body *body = &world->bodies[slot];
    PhysVec gravity = scenery_gravity(world->scenery, body->position, settings->gravity);
    PhysVec velocity = phys_add_scaled(body->velocity, gravity, world->dt);
    if (settings->damping > 0) {
        float kept = 1 / (1 + settings->damping * world->dt);
        velocity = phys_scale(velocity, kept);
        gravity = phys_scale(gravity, kept); /* what the ball really got, for the sums of energy */
    }
    world->motions[slot] = (Motion){
        .position = body->position,
        .velocity = limit_length(velocity, settings->max_speed),
        .radius = body->shape.radius,
        .inverse_mass = body->inverse_mass,
        .type = PHYS_DYNAMIC,
        .gravity = gravity,
        .first_pair = NO_PAIR,
        .rest_ticks = body->rest_ticks,
    };
    body->rest_ticks = 0;
    if (body->escape_tries > 0) {
        phys_rest_escape(world, slot);
    }
}

static void start_obstacle(PhysWorld *world, uint32_t slot)
{
    const Body *body = &world->bodies[slot];
    world->motions[slot].velocity = body->velocity;
    world->motions[slot].radius = phys_body_reach(body);
    world->poses[slot] = phys_body_pose(body, 0);
    if (body->surface.flags & PHYS_SENSOR) {
        world->sensor_slots[world->sensor_count++] = (uint16_t)slot;
    }
}

static void start_motions(PhysWorld *world)
{
    world->sensor_count = 0;
    const PhysSettings settings = world->header->settings;
    for (uint32_t slot = 0, count = world->header->slot_count; slot < count; slot++) {
        const Body *body = &world->bodies[slot];
        if (body->type == PHYS_DYNAMIC) {
            start_ball(world, &settings, slot);
            continue;
        }
        world->motions[slot] =
            (Motion){.position = body->position, .type = body->type, .first_pair = NO_PAIR};
        if (body->type != 0) {
            start_obstacle(world, slot);
        }
    }
    world->senses = world->scenery->has_sensors || world->sensor_count > 0;
}

/* Predicts anew for the balls whose velocity the contacts changed. */
static void revise_paths(PhysWorld *world)
{
    uint32_t count = 0;
    work_start_phase(world->work);
    for (uint32_t i = 0; i < world->pushed_count; i++) {
        Pushed pushed = world->pushed[i];
        if (!is_zero(phys_sub(world->motions[pushed.ball].velocity, pushed.free_velocity))) {
            phys_sweep_announce(world, pushed.ball);
            world->pushed[count++] = pushed;
        }
    }
    for (uint32_t i = 0; i < count; i++) {
        phys_sweep_revise(world, world->pushed[i].ball);
    }
}

/* Stores where the ball ends and its velocity, within the limits. Next to no speed becomes none. */
static inline void finish_ball(Body *body, const Motion *motion, float dt, Floats least,
                               Floats most)
{
    PhysVec end = motion_position(motion, dt);
    PhysVec velocity = has_stalled(motion) ? body->velocity : motion->velocity;
    Floats values = lanes_clamp((Floats){end.x, end.y, velocity.x, velocity.y}, -most, most);
    values = lanes_select(lanes_abs(values) < least, lanes_of(0), values);
    body->position = phys_vec(values[0], values[1]);
    body->velocity = phys_vec(values[2], values[3]);
}

static void turn_obstacle(Body *body, float dt)
{
    body->previous_angle = body->angle;
    if (body->angular_velocity != 0) {
        float angle = body->angle + body->angular_velocity * dt;
        float turns = phys_whole_turns(angle);
        body->angle = angle - turns;
        body->previous_angle -= turns;
    }
}

static void finish_motions(PhysWorld *world)
{
    uint32_t slot_count = world->header->slot_count;
    float dt = world->dt;
    /* A ball's last stretch is swept against sensors that have not yet moved on. */
    for (uint32_t slot = 0; world->senses && slot < slot_count; slot++) {
        if (world->motions[slot].type == PHYS_DYNAMIC) {
            advance_ball(world, slot, dt);
        }
    }
    const Tolerance tolerance = world->tolerance;
    const Motion *motion = world->motions;
    for (Body *body = world->bodies, *end = body + slot_count; body < end; body++, motion++) {
        body->previous_position = body->position;
        if (motion->type == PHYS_DYNAMIC) {
            finish_ball(body, motion, dt,
                        (Floats){0, 0, tolerance.zero_speed, tolerance.zero_speed},
                        lanes_of(tolerance.limit));
        } else if (motion->type == PHYS_KINEMATIC) {
            body->position =
                clamp_vec(motion_position(motion, dt), phys_vec(tolerance.limit, tolerance.limit));
            turn_obstacle(body, dt);
        }
    }
}

PhysError phys_world_step(PhysWorld *world, float dt)
{
    Check check = {&world->tolerance, PHYS_OK};
    check_range(&check, dt, 1e-6f, 1);
    if (check.error != PHYS_OK) {
        return check.error;
    }
    world->dt = dt;
    world->event_count = 0;
    world->overflowed = false;
    *world->work = (Work){.per_phase = world->work->per_phase};

    start_motions(world);
    phys_pairs_open(world);
    phys_sweep_survey(world);
    if (world->has_overlaps) {
        phys_eject_overlaps(world);
        phys_sweep_forget(world);
        phys_sweep_survey(world);
    }
    if (world->contact_count > 0) {
        phys_solve_contacts(world);
        phys_islands_limit_energy(world);
        phys_rest_watch(world);
        revise_paths(world);
    }
    work_start_phase(world->work);
    phys_impacts_resolve(world);
    finish_motions(world);
    phys_pairs_close(world);
    return PHYS_OK;
}
