#include "eject.h"

#include "contact.h"
#include "obstacle.h"

/* The fixed things that one ball is deep in. */
typedef struct Penetrations {
    uint32_t ball;
    uint32_t count;
    const Contact *contacts[MAX_NEIGHBOURS];
} Penetrations;

static bool is_buried_in(const Penetrations *penetrations, Ref ref)
{
    for (uint32_t i = 0; i < penetrations->count; i++) {
        if (penetrations->contacts[i]->other == ref) {
            return true;
        }
    }
    return false;
}

static Impact blockage_by(const PhysWorld *world, const Penetrations *penetrations, PhysVec shift,
                          Ref ref)
{
    if (is_buried_in(penetrations, ref) || !world_can_hit(world, penetrations->ball, ref)) {
        return NO_IMPACT;
    }
    world->work->done += WORK_SHAPE_TEST;
    Motion probe = world->motions[penetrations->ball];
    probe.velocity = phys_scale(shift, 1 / world->dt);
    float time = phys_obstacle_impact(world, ref, &probe);
    return time == NEVER ? NO_IMPACT : impact_at(time, penetrations->ball, ref);
}

/* The first fixed thing in the way of a shift, as if the ball took the whole step to make it. */
static Impact first_blockage(const PhysWorld *world, const Penetrations *penetrations,
                             PhysVec shift)
{
    const Motion *ball = &world->motions[penetrations->ball];
    float radius = ball->radius + world->tolerance.skin;
    Impact first = NO_IMPACT;
    uint16_t buffer[GRID_MAX_GATHERED];
    ShapeList near = world_statics_near(world, ball->position, shift, radius, buffer);
    for (uint32_t i = 0; i < near.count; i++) {
        first = earlier_impact(first, blockage_by(world, penetrations, shift, near.indices[i]));
    }
    for (uint32_t slot = 0; slot < world->header->slot_count; slot++) {
        if (world->motions[slot].type == PHYS_STATIC) {
            first = earlier_impact(first, blockage_by(world, penetrations, shift, body_ref(slot)));
        }
    }
    return first;
}

/* Shifts the ball as far as it can go, and then once more along whatever stopped it. */
static void shift_ball(PhysWorld *world, const Penetrations *penetrations, PhysVec shift)
{
    Motion *ball = &world->motions[penetrations->ball];
    PhysVec limit = {world->tolerance.limit, world->tolerance.limit};
    for (int leg = 0; leg < 2; leg++) {
        Impact blockage = first_blockage(world, penetrations, shift);
        float share = blockage == NO_IMPACT ? 1 : impact_time(blockage) / world->dt;
        ball->position = clamp_vec(phys_add_scaled(ball->position, shift, share), limit);
        if (blockage == NO_IMPACT) {
            return;
        }
        RoundBox pose = phys_obstacle_pose(world, impact_other(blockage), 0);
        PhysVec normal = phys_box_nearest(&pose, ball->position, ball->radius).normal;
        /* Slide a little outwards too, or rounding would stop the ball again at once. */
        shift =
            phys_scale(phys_add_scaled(shift, normal, -1.01f * phys_dot(shift, normal)), 1 - share);
    }
}

/* How far the ball must go in one direction to be clear of all that buries it. NEVER if that leads
 * through the middle of something which it is only partly in, such as a thin wall. */
static float distance_out(const PhysWorld *world, const Penetrations *penetrations,
                          PhysVec direction)
{
    const Motion *ball = &world->motions[penetrations->ball];
    float distance = 0;
    for (uint32_t i = 0; i < penetrations->count; i++) {
        const Contact *contact = penetrations->contacts[i];
        if (!contact->near.in_core && phys_dot(direction, contact->near.normal) < -0.01f) {
            return NEVER;
        }
        /* The way out ends where a ball coming back from beyond the shape would meet it. */
        RoundBox pose = phys_obstacle_pose(world, contact->other, 0);
        float beyond = 2 * (phys_length(pose.half) + pose.radius + ball->radius);
        float back = phys_box_entry(&pose, phys_add_scaled(ball->position, direction, beyond),
                                    phys_scale(direction, -1), ball->radius);
        distance = max_float(distance, beyond - back);
    }
    return distance;
}

/* Moves the ball by the shortest free way out, straight out of one of the shapes or along it. */
static void dig_out(PhysWorld *world, const Penetrations *penetrations)
{
    const Nearest *first = &penetrations->contacts[0]->near;
    PhysVec best = phys_scale(first->normal, -first->gap);
    float shortest = NEVER;
    for (uint32_t i = 0; i < penetrations->count; i++) {
        PhysVec direction = penetrations->contacts[i]->near.normal;
        for (int quarter = 0; quarter < 4; quarter++, direction = phys_perp(direction)) {
            float distance = distance_out(world, penetrations, direction);
            if (distance < shortest && !work_is_spent(world->work) &&
                first_blockage(world, penetrations, phys_scale(direction, distance)) == NO_IMPACT) {
                shortest = distance;
                best = phys_scale(direction, distance);
            }
        }
    }
    if (shortest != NEVER || penetrations->count == 1) {
        shift_ball(world, penetrations, best);
    }
}

static void part_balls(PhysWorld *world, uint32_t ball, uint32_t other)
{
    Nearest near = phys_balls_nearest(world, ball, other);
    float a = world->motions[ball].inverse_mass;
    float b = world->motions[other].inverse_mass;
    float depth = max_float(-near.gap, 0);
    shift_ball(world, &(Penetrations){.ball = ball},
               phys_scale(near.normal, depth * (a / (a + b))));
    shift_ball(world, &(Penetrations){.ball = other},
               phys_scale(near.normal, -depth * (b / (a + b))));
}

static void leave_mover(PhysWorld *world, uint32_t ball, Ref mover)
{
    const Motion *motion = &world->motions[ball];
    Nearest near =
        phys_box_nearest(&world->poses[ref_slot(mover)], motion->position, motion->radius);
    shift_ball(world, &(Penetrations){.ball = ball},
               phys_scale(near.normal, max_float(-near.gap, 0)));
}

static bool is_deep(const PhysWorld *world, const Contact *contact)
{
    return contact->near.gap < -world->tolerance.overlap;
}

void phys_eject_overlaps(PhysWorld *world)
{
    const Contact *end = world->contacts + world->contact_count;
    work_start_phase(world->work);
    /* One ball's contacts are adjacent in the list. */
    for (const Contact *contact = world->contacts; contact < end;) {
        Penetrations penetrations = {.ball = contact->ball};
        for (; contact < end && contact->ball == penetrations.ball; contact++) {
            if (is_deep(world, contact) && ref_is_fixed(world, contact->other)) {
                penetrations.contacts[penetrations.count++] = contact;
            }
        }
        if (penetrations.count > 0 && !work_is_spent(world->work)) {
            dig_out(world, &penetrations);
        }
    }
    for (const Contact *contact = world->contacts; contact < end; contact++) {
        if (!is_deep(world, contact) || ref_is_fixed(world, contact->other) ||
            work_is_spent(world->work)) {
            continue;
        }
        if (ref_is_ball(world, contact->other)) {
            part_balls(world, contact->ball, ref_slot(contact->other));
        } else {
            leave_mover(world, contact->ball, contact->other);
        }
    }
}
