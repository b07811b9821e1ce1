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

/* Each path's bounds grow by over half the skin, so two paths that come within the skin have bounds
 * that overlap. */
static inline void bound_path(PhysWorld *world, uint32_t slot)
{
    const Motion *motion = &world->motions[slot];
    world->bands.bounds[slot] =
        path_bounds(motion->position, phys_scale(motion->velocity, world->dt - motion->clock),
                    motion->radius + 0.6f * world->tolerance.skin);
}

static void note_impact(Sweep *sweep, float time, Ref other)
{
    if (time != NEVER) {
        sweep->first = earlier_impact(sweep->first, impact_at(time, sweep->ball, other));
    }
}

static void meet_obstacle(const PhysWorld *world, Sweep *sweep, Ref obstacle)
{
    world->work->done += WORK_SHAPE_TEST;
    if (has_stalled(sweep->motion) || work_is_spent(world->work) ||
        !world_can_hit(world, sweep->ball, obstacle)) {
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

static void meet_body(PhysWorld *world, Sweep *sweep, uint32_t slot, const Encounter *e)
{
    const Motion *other = &world->motions[slot];
    if (other->type != PHYS_DYNAMIC) {
        meet_obstacle(world, sweep, body_ref(slot));
    } else if (world_can_meet(world, sweep->ball, body_ref(slot))) {
        world->work->done += WORK_SHAPE_TEST;
        if (sweep->neighbours != NULL && !has_stalled(sweep->motion) && !has_stalled(other)) {
            phys_contact_offer_ball(world, sweep->ball, slot);
        }
        float delay =
            phys_circle_impact(e->offset, e->velocity, sweep->motion->radius + other->radius,
                               e->duration, &world->tolerance);
        note_impact(sweep, delay == NEVER ? NEVER : min_float(e->start + delay, world->dt),
                    body_ref(slot));
    }
}

/* Lists the bodies that a query of the bands could give, near or far, for a step that does not use
 * the bands. */
static inline uint32_t list_all_bodies(const PhysWorld *world, uint32_t ball, uint16_t *found)
{
    uint32_t count = 0;
    for (uint32_t slot = 0; slot < world->header->slot_count; slot++) {
        uint8_t type = world->motions[slot].type;
        if (slot != ball && (type == PHYS_DYNAMIC ? slot < world->surveyed_until : type != 0)) {
            found[count++] = (uint16_t)slot;
        }
    }
    return count;
}

static void sweep_bodies(PhysWorld *world, Sweep *sweep)
{
    uint16_t near[PHYS_MAX_BODIES];
    uint32_t count = world->use_bands ? bands_query(&world->bands, sweep->ball, near)
                                      : list_all_bodies(world, sweep->ball, near);
    world->work->done += world->use_grid ? count * WORK_BODY_PAIR : 0;
    for (uint32_t i = 0; i < count; i++) {
        /* NOLINTNEXTLINE(clang-analyzer-core.uninitialized.*): all below `count` are set. */
        const Motion *other = &world->motions[near[i]];
        Encounter e = encounter_of(world, sweep->motion, other);
        if (!stays_clear(e.offset, phys_scale(e.velocity, e.duration),
                         sweep->radius + other->radius)) {
            meet_body(world, sweep, near[i], &e);
        }
    }
}

static inline void sweep_ball(PhysWorld *world, uint32_t ball, Neighbours *neighbours)
{
    Sweep sweep = start_sweep(world, ball, neighbours);
    if (!has_stalled(sweep.motion)) {
        sweep_scenery(world, &sweep);
    }
    if (world->header->slot_count > 1) {
        sweep_bodies(world, &sweep);
    }
    queue_set(&world->queue, ball, sweep.first);
    if (sweep.first != NO_IMPACT && ref_is_body(impact_other(sweep.first))) {
        world->motions[ball].other_version =
            world->motions[ref_slot(impact_other(sweep.first))].version;
    }
}

/* For a ball that has not moved yet in this step. One whose sweep cannot be afforded stalls, and
 * then needs only to meet the other balls. */
static inline void sweep_or_stall(PhysWorld *world, uint32_t ball, Neighbours *neighbours)
{
    uint32_t contact_count = world->contact_count;
    if (!work_is_spent(world->work)) {
        sweep_ball(world, ball, neighbours);
    }
    if (work_is_spent(world->work)) {
        if (!has_stalled(&world->motions[ball])) {
            stall_ball(world, ball);
            world->motions[ball].version++;
            world->motions[ball].skips_sensors = true;
        }
        world->contact_count = contact_count;
        if (neighbours != NULL) {
            neighbours->count = 0;
        }
        sweep_ball(world, ball, NULL);
    }
}

static void start_bands(PhysWorld *world)
{
    bands_clear(&world->bands, world->header->slot_count);
    for (uint32_t slot = 0; slot < world->header->slot_count; slot++) {
        bound_path(world, slot);
        if (world->motions[slot].type > PHYS_DYNAMIC) {
            bands_mark(&world->bands, slot);
        }
    }
}

/* A ball is marked only after its own sweep, so that a pair of balls is met once. */
static inline void survey_ball(PhysWorld *world, uint32_t ball)
{
    Neighbours neighbours;
    neighbours.count = 0;
    sweep_or_stall(world, ball, &neighbours);
    if (neighbours.count > 0) {
        phys_contact_add_neighbours(world, ball, &neighbours);
    }
    if (world->use_bands) {
        bands_mark(&world->bands, ball);
    }
}

void phys_sweep_survey(PhysWorld *world)
{
    uint32_t slot_count = world->header->slot_count;
    work_start_phase(world->work);
    world->contact_count = 0;
    world->has_overlaps = false;
    world->use_bands = world->use_grid && slot_count >= FEWEST_FOR_BANDS;
    if (world->use_bands) {
        start_bands(world);
    }
    for (uint32_t slot = 0; slot < slot_count; slot++) {
        world->surveyed_until = slot;
        if (world->motions[slot].type == PHYS_DYNAMIC) {
            survey_ball(world, slot);
        }
    }
    world->surveyed_until = slot_count;
}

void phys_sweep_announce(PhysWorld *world, uint32_t ball)
{
    world->motions[ball].version++;
    if (world->use_bands) {
        bound_path(world, ball);
        bands_mark(&world->bands, ball);
    }
}

void phys_sweep_revise(PhysWorld *world, uint32_t ball)
{
    sweep_or_stall(world, ball, NULL);
}

void phys_sweep_predict(PhysWorld *world, uint32_t ball)
{
    sweep_ball(world, ball, NULL);
}
