#include "solver.h"

#include "obstacle.h"
#include "pairs.h"

enum { MAX_ITERATIONS = 16 };

static PhysVec relative_velocity(const PhysWorld *world, const Contact *contact)
{
    PhysVec other =
        phys_add(world->motions[contact->other_motion].velocity, contact->surface_velocity);
    return phys_sub(world->motions[contact->ball].velocity, other);
}

static void push_apart(PhysWorld *world, const Contact *contact, PhysVec direction, float impulse)
{
    Motion *ball = &world->motions[contact->ball];
    Motion *other = &world->motions[contact->other_motion];
    ball->velocity = phys_add_scaled(ball->velocity, direction, impulse * ball->inverse_mass);
    other->velocity = phys_add_scaled(other->velocity, direction, -impulse * other->inverse_mass);
}

/* Fills in the contact, or returns false if it is not at rest. */
static bool prepare_contact(PhysWorld *world, Contact *contact)
{
    const Motion *ball = &world->motions[contact->ball];
    const PhysSurface *surface = world_surface(world, contact->other);
    if (ref_is_ball(world, contact->other)) {
        contact->other_motion = ref_slot(contact->other);
    } else {
        contact->other_motion = world->max_bodies;
        contact->surface_velocity =
            phys_obstacle_velocity(world, contact->other, ball->position, 0);
    }
    float speed = phys_dot(relative_velocity(world, contact), contact->near.normal);
    if (fabsf(speed) >= slowest_bounce(world, ball) || surface->exit_speed > 0) {
        return false;
    }
    contact->mass = 1 / (ball->inverse_mass + world->motions[contact->other_motion].inverse_mass);
    contact->friction = mixed_friction(&world->bodies[contact->ball].surface, surface);
    contact->least_speed = -max_float(contact->near.gap, 0) / world->dt;
    return true;
}

static void warm_start(PhysWorld *world, Contact *contact)
{
    const Pair *pair = phys_pair_find(world, contact->ball, contact->other);
    if (pair != NULL) {
        contact->normal_impulse = pair->normal_impulse;
        contact->tangent_impulse = pair->tangent_impulse;
        push_apart(world, contact, contact->near.normal, contact->normal_impulse);
        push_apart(world, contact, phys_perp(contact->near.normal), contact->tangent_impulse);
    }
}

/* Runs one solver iteration on a contact, and returns by how much that changed the relative
 * velocity. */
static float relax_contact(PhysWorld *world, Contact *contact)
{
    PhysVec normal = contact->near.normal;
    PhysVec velocity = unrotate(relative_velocity(world, contact), normal);

    float holding = contact->normal_impulse + (contact->least_speed - velocity.x) * contact->mass;
    holding = clamp_float(holding, 0, MAX_IMPULSE);
    float grip = min_float(contact->friction * holding, MAX_IMPULSE);
    float gripping =
        clamp_float(contact->tangent_impulse - velocity.y * contact->mass, -grip, grip);

    PhysVec change = {holding - contact->normal_impulse, gripping - contact->tangent_impulse};
    contact->normal_impulse = holding;
    contact->tangent_impulse = gripping;
    push_apart(world, contact, rotate(change, normal), 1);
    return (fabsf(change.x) + fabsf(change.y)) / contact->mass;
}

static bool is_lone(const PhysWorld *world, const Contact *contact)
{
    return world->motions[contact->ball].contact_count == 1 &&
           world->motions[contact->other_motion].contact_count <= 1;
}

/* A contact that shares no ball with another is solved by one iteration. */
static void relax_contacts(PhysWorld *world)
{
    uint32_t count = 0;
    for (uint32_t i = 0; i < world->contact_count; i++) {
        relax_contact(world, &world->contacts[i]);
        world->coupled[count] = (uint16_t)i;
        count += !is_lone(world, &world->contacts[i]);
    }
    float largest_change = NEVER;
    for (int iteration = 1;
         iteration < MAX_ITERATIONS && largest_change >= world->tolerance.zero_speed; iteration++) {
        largest_change = 0;
        for (uint32_t i = 0; i < count; i++) {
            largest_change = max_float(largest_change,
                                       relax_contact(world, &world->contacts[world->coupled[i]]));
        }
    }
}

static void enlist_ball(PhysWorld *world, uint32_t ball)
{
    Motion *motion = &world->motions[ball];
    if (motion->contact_count == 0) {
        world->pushed[world->pushed_count++] = (Pushed){(uint16_t)ball, motion->velocity};
    }
    motion->contact_count++;
}

static void keep_resting_contacts(PhysWorld *world)
{
    uint32_t count = 0;
    world->pushed_count = 0;
    for (uint32_t i = 0; i < world->contact_count; i++) {
        Contact *contact = &world->contacts[i];
        if (prepare_contact(world, contact)) {
            enlist_ball(world, contact->ball);
            if (ref_is_ball(world, contact->other)) {
                enlist_ball(world, contact->other_motion);
            }
            world->contacts[count++] = *contact;
        }
    }
    world->contact_count = count;
}

/* A touch begins with its first push, and lasts while the ball stays within the skin. */
static void record_contact(PhysWorld *world, const Contact *contact)
{
    const Motion *ball = &world->motions[contact->ball];
    if (contact->normal_impulse == 0 &&
        phys_pair_find(world, contact->ball, contact->other) == NULL) {
        return;
    }
    Touch touch = {
        .impulse = contact->normal_impulse,
        .normal = contact->near.normal,
        .point = phys_add_scaled(ball->position, contact->near.normal,
                                 -(ball->radius + contact->near.gap)),
    };
    Pair *pair = phys_pair_touch(world, contact->ball, contact->other, &touch);
    if (pair != NULL) {
        pair->normal_impulse = contact->normal_impulse;
        pair->tangent_impulse = contact->tangent_impulse;
    }
}

void phys_solve_contacts(PhysWorld *world)
{
    world->motions[world->max_bodies] = (Motion){0};
    keep_resting_contacts(world);
    Contact *contacts = world->contacts;
    uint32_t count = world->contact_count;
    for (uint32_t i = 0; i < count; i++) {
        warm_start(world, &contacts[i]);
    }
    relax_contacts(world);
    for (uint32_t i = 0; i < count; i++) {
        record_contact(world, &contacts[i]);
    }
    for (uint32_t i = 0; i < world->pushed_count; i++) {
        Motion *motion = &world->motions[world->pushed[i].ball];
        motion->velocity = limit_length(motion->velocity, world->header->settings.max_speed);
    }
}
