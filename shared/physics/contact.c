#include "contact.h"

#include "obstacle.h"

/* Adds a contact if the list has space. One that does not fit is handled as impacts, which are
 * slower but let nothing through. */
static void add_contact(PhysWorld *world, uint32_t ball, Ref other, const Nearest *near)
{
    if (world->contact_count < world->max_contacts) {
        world->contacts[world->contact_count++] =
            (Contact){.ball = (uint16_t)ball, .other = other, .near = *near};
        world->has_overlaps |= near->gap < -world->tolerance.overlap;
    }
}

Nearest phys_balls_nearest(const PhysWorld *world, uint32_t ball, uint32_t other)
{
    const Motion *a = &world->motions[ball];
    const Motion *b = &world->motions[other];
    PhysVec offset = phys_sub(a->position, b->position);
    PhysVec normal = phys_normalize(offset);
    if (is_zero(normal)) {
        /* The two balls are on the same spot. Directions a golden angle apart make any number of
         * such balls fan out. */
        uint32_t place = (world->header->settings.seed + ball + other) % PHYS_MAX_BODIES;
        normal = phys_direction((float)place * 2.4f);
    }
    return (Nearest){
        .normal = normal,
        .gap = phys_length(offset) - (a->radius + b->radius),
        .on_corner = true,
    };
}

void phys_contact_offer_ball(PhysWorld *world, uint32_t ball, uint32_t other)
{
    const Motion *a = &world->motions[ball];
    const Motion *b = &world->motions[other];
    PhysVec offset = phys_sub(a->position, b->position);
    float reach = a->radius + b->radius + world->tolerance.skin;
    if (phys_dot(offset, offset) < reach * reach) {
        Nearest near = phys_balls_nearest(world, ball, other);
        add_contact(world, ball, body_ref(other), &near);
    }
}

static bool is_nearer(const Neighbour *a, const Neighbour *b)
{
    return a->near.gap < b->near.gap || (a->near.gap == b->near.gap && a->other < b->other);
}

void phys_contact_offer_obstacle(const PhysWorld *world, uint32_t ball, Ref obstacle,
                                 Neighbours *neighbours)
{
    const Motion *motion = &world->motions[ball];
    RoundBox pose = phys_obstacle_pose(world, obstacle, 0);
    Neighbour found = {phys_box_nearest(&pose, motion->position, motion->radius), obstacle};
    bool is_gate = (world_surface(world, obstacle)->flags & PHYS_ONE_WAY) != 0;
    if (found.near.gap >= world->tolerance.skin ||
        (is_gate && !gate_blocks(world, &pose, &found.near))) {
        return;
    }
    uint32_t place = neighbours->count;
    for (; place > 0 && is_nearer(&found, &neighbours->items[place - 1]); place--) {
        if (place < MAX_NEIGHBOURS) {
            neighbours->items[place] = neighbours->items[place - 1];
        }
    }
    if (place < MAX_NEIGHBOURS) {
        neighbours->items[place] = found;
        neighbours->count += neighbours->count < MAX_NEIGHBOURS;
    }
}

/* Whether a neighbour lies behind the tangent of a nearer one, as the end of the next segment does
 * for a ball on a chain of them. Resting on it would make the ball hop. */
static bool is_hidden(const PhysWorld *world, float radius, const Neighbours *neighbours,
                      uint32_t index)
{
    const Nearest *far = &neighbours->items[index].near;
    if (far->gap < -world->tolerance.overlap) {
        return false;
    }
    for (uint32_t i = 0; i < index; i++) {
        const Nearest *near = &neighbours->items[i].near;
        float height =
            radius + near->gap - (radius + far->gap) * phys_dot(far->normal, near->normal);
        if (height <= world->tolerance.length * 0.001f) {
            return true;
        }
    }
    return false;
}

void phys_contact_add_neighbours(PhysWorld *world, uint32_t ball, const Neighbours *neighbours)
{
    Contact *contacts = world->contacts;
    uint32_t first = world->contact_count;
    for (uint32_t i = 0; i < neighbours->count; i++) {
        if (!is_hidden(world, world->motions[ball].radius, neighbours, i)) {
            add_contact(world, ball, neighbours->items[i].other, &neighbours->items[i].near);
        }
    }
    /* The solver converges only if it meets the contacts in the same order in every step. */
    for (uint32_t i = first + 1; i < world->contact_count; i++) {
        for (uint32_t j = i; j > first && contacts[j].other < contacts[j - 1].other; j--) {
            Contact swapped = contacts[j];
            contacts[j] = contacts[j - 1];
            contacts[j - 1] = swapped;
        }
    }
}
