#include "island.h"

static Island *island_of(PhysWorld *world, uint32_t ball)
{
    Island *islands = world->islands;
    while (islands[ball].parent != ball) {
        ball = islands[ball].parent = islands[islands[ball].parent].parent;
    }
    return &islands[ball];
}

static void join_islands(PhysWorld *world)
{
    for (uint32_t i = 0; i < world->pushed_count; i++) {
        world->islands[world->pushed[i].ball] = (Island){.parent = world->pushed[i].ball};
    }
    for (uint32_t i = 0; i < world->contact_count; i++) {
        const Contact *contact = &world->contacts[i];
        if (contact->normal_impulse == 0) {
            continue;
        }
        Island *island = island_of(world, contact->ball);
        island->is_driven |= !is_zero(contact->surface_velocity);
        if (ref_is_ball(world, contact->other)) {
            Island *other = island_of(world, contact->other_motion);
            island->is_driven |= other->is_driven;
            other->parent = island->parent;
        }
    }
}

/* A ball's true velocity at the start of the step is half a step of gravity short of its stored
 * one. */
static void add_ball_to_sums(PhysWorld *world, const Pushed *pushed)
{
    const Motion *motion = &world->motions[pushed->ball];
    Island *island = island_of(world, pushed->ball);
    float mass = 1 / motion->inverse_mass;
    PhysVec lag = phys_scale(motion->gravity, world->dt / 2);
    PhysVec before = phys_sub(pushed->free_velocity, lag);
    island->square += mass * phys_dot(motion->velocity, motion->velocity);
    island->linear += mass * phys_dot(motion->velocity, lag);
    island->constant += mass * (phys_dot(lag, lag) - phys_dot(before, before));
}

/* The largest factor on the island's velocities with which it gains no energy, or else the factor
 * with which it gains least. */
static float harmless_share(const Island *island)
{
    if (island->is_driven || island->square < FLT_MIN ||
        island->square - 2 * island->linear + island->constant <= 0) {
        return 1;
    }
    float best = island->linear / island->square;
    return clamp_float(best + sqrtf(max_float(best * best - island->constant / island->square, 0)),
                       0, 1);
}

void phys_islands_limit_energy(PhysWorld *world)
{
    join_islands(world);
    for (uint32_t i = 0; i < world->pushed_count; i++) {
        add_ball_to_sums(world, &world->pushed[i]);
    }
    for (uint32_t i = 0; i < world->pushed_count; i++) {
        Motion *motion = &world->motions[world->pushed[i].ball];
        motion->velocity =
            phys_scale(motion->velocity, harmless_share(island_of(world, world->pushed[i].ball)));
    }
}
