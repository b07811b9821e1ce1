#include "sweep.h"

#include "contact.h"
#include "obstacle.h"

/* With fewer bodies, testing every pair is cheaper than keeping the bands. */
enum { FEWEST_FOR_BANDS = 9 };

typedef struct Sweep {
    uint32_t ball;
    const Motion *motion;
    PhysVec travel; /* to the end of the step */
    float radius;   /* with the skin */
    Impact first;
    Neighbours *neighbours; /* NULL unless contacts are wanted too */
} Sweep;

static inline Sweep start_sweep(const PhysWorld *world, uint32_t ball, Neighbours *neighbours)
{
    const Motion *motion = &world->motions[ball];
    return (Sweep){
        .ball = ball,
        .motion = motion,
        .travel = phys_scale(motion->velocity, world->dt - motion->clock),
        .radius = motion->radius + world->tolerance.skin,
        .first = NO_IMPACT,
        .neighbours = neighbours,
    };
}

static inline Footprint footprint_of(const PhysWorld *world, uint32_t slot)
{
    const Motion *motion = &world->motions[slot];
    return bands_footprint(&world->bands, motion->position,
                           phys_scale(motion->velocity, world->dt - motion->clock),
                           motion->radius + world->tolerance.skin);
}

static void note_impact(Sweep *sweep, float time, Ref other)
{
    if (time != NEVER) {
        sweep->first = earlier_impact(sweep->first, impact_at(time, sweep->ball, other));
    }
}

static void meet_obstacle(const PhysWorld *world, Sweep *sweep, Ref obstacle)
{
    bool is_stalled = sweep->motion->inverse_mass == 0;
    if (is_stalled || !world_can_hit(world, sweep->ball, obstacle)) {
        return;
    }
    if (sweep->neighbours != NULL) {
        phys_contact_offer_obstacle(world, sweep->ball, obstacle, sweep->neighbours);
    }
    note_impact(sweep, phys_obstacle_impact(world, obstacle, sweep->motion), obstacle);
}

static inline void sweep_scenery(const PhysWorld *world, Sweep *sweep)
{
    uint16_t buffer[GRID_MAX_GATHERED];
    PhysVec from = sweep->motion->position;
    PhysVec travel = sweep->travel;
    float radius = sweep->radius;
    const Static *statics = world->scenery->statics;
    ShapeList near = world_statics_near(world, from, travel, radius, buffer);
    for (uint32_t i = 0; i < near.count; i++) {
        if (!box_stays_clear(&statics[near.indices[i]].box, from, travel, radius)) {
            meet_obstacle(world, sweep, near.indices[i]);
        }
    }
}

/* Two paths as one: from the later of their two starts, and as the second body sees the first. */
typedef struct Encounter {
    float start, duration;
    PhysVec offset, velocity;
} Encounter;

static inline Encounter encounter_of(const PhysWorld *world, const Motion *a, const Motion *b)
{
    float start = max_float(a->clock, b->clock);
    return (Encounter){start, world->dt - start,
                       phys_sub(motion_position(a, start), motion_position(b, start)),
                       phys_sub(a->velocity, b->velocity)};
}

static void meet_body(PhysWorld *world, Sweep *sweep, uint32_t slot)
{
    const Motion *other = &world->motions[slot];
    if (other->type != PHYS_DYNAMIC) {
        meet_obstacle(world, sweep, body_ref(slot));
    } else if (world_can_meet(world, sweep->ball, body_ref(slot))) {
        if (sweep->neighbours != NULL) {
            phys_contact_offer_ball(world, sweep->ball, slot);
        }
        Encounter e = encounter_of(world, sweep->motion, other);
        float delay =
            phys_circle_impact(e.offset, e.velocity, sweep->motion->radius + other->radius,
                               e.duration, &world->tolerance);
        note_impact(sweep, delay == NEVER ? NEVER : min_float(e.start + delay, world->dt),
                    body_ref(slot));
    }
}

static inline void sweep_bodies(PhysWorld *world, Sweep *sweep)
{
    BodySet near;
    if (world->use_bands) {
        bands_query(&world->bands, footprint_of(world, sweep->ball), &near);
    } else if (world->header->slot_count > 1) {
        near = world->surveyed;
    } else {
        return;
    }
    /* Sifted first, with no branch that depends on the outcome. */
    uint16_t close[PHYS_MAX_BODIES];
    uint32_t count = 0;
    while (near.occupied != 0) {
        uint32_t slot = body_set_take(&near);
        const Motion *other = &world->motions[slot];
        Encounter e = encounter_of(world, sweep->motion, other);
        close[count] = (uint16_t)slot;
        count += (uint32_t)!stays_clear(e.offset, phys_scale(e.velocity, e.duration),
                                        sweep->radius + other->radius) &
                 (slot != sweep->ball);
    }
    for (uint32_t i = 0; i < count; i++) {
        meet_body(world, sweep, close[i]);
    }
}

static inline void sweep_ball(PhysWorld *world, uint32_t ball, Neighbours *neighbours)
{
    Sweep sweep = start_sweep(world, ball, neighbours);
    sweep_scenery(world, &sweep);
    sweep_bodies(world, &sweep);
    queue_set(&world->queue, ball, sweep.first);
    if (sweep.first != NO_IMPACT && ref_is_body(impact_other(sweep.first))) {
        world->motions[ball].other_version =
            world->motions[ref_slot(impact_other(sweep.first))].version;
    }
}

static inline void mark_path(PhysWorld *world, uint32_t slot)
{
    if (world->use_bands) {
        bands_mark(&world->bands, footprint_of(world, slot), slot);
    } else {
        body_set_add(&world->surveyed, slot);
    }
}

void phys_sweep_survey(PhysWorld *world)
{
    uint32_t slot_count = world->header->slot_count;
    world->contact_count = 0;
    world->has_overlaps = false;
    world->use_bands = world->use_grid && slot_count >= FEWEST_FOR_BANDS;
    if (world->use_bands) {
        bands_clear(&world->bands, slot_count);
    } else {
        world->surveyed.occupied = 0;
    }
    for (uint32_t slot = 0; slot < slot_count; slot++) {
        if (world->motions[slot].type > PHYS_DYNAMIC) {
            mark_path(world, slot);
        }
    }
    /* Each ball is marked after its own sweep, so that a pair of balls is met once. */
    for (uint32_t slot = 0; slot < slot_count; slot++) {
        if (world->motions[slot].type == PHYS_DYNAMIC) {
            Neighbours neighbours;
            neighbours.count = 0;
            sweep_ball(world, slot, &neighbours);
            if (neighbours.count > 0) {
                phys_contact_add_neighbours(world, slot, &neighbours);
            }
            mark_path(world, slot);
        }
    }
}

void phys_sweep_announce(PhysWorld *world, uint32_t ball)
{
    world->motions[ball].version++;
    mark_path(world, ball);
}

void phys_sweep_predict(PhysWorld *world, uint32_t ball)
{
    sweep_ball(world, ball, NULL);
}
