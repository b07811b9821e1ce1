#include "sweep.h"

#include "broad_phase.h"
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
typedef struct RelativeMotion {
    float start, duration;
    PhysVec offset, velocity;
} RelativeMotion;

static inline RelativeMotion encounter_of(const PhysWorld *world, const Motion *a, const Motion *b)
{
    float start = max_float(a->clock, b->clock);
    return (RelativeMotion){start, world->dt - start,
                            phys_sub(motion_position(a, start), motion_position(b, start)),
                            phys_sub(a->velocity, b->velocity)};
}

/* Which of four bodies the sweep must look at closely. This is stays_clear for an RelativeMotion,
 * and for a ball also is_approaching, since one that is not matters only as a contact. */
static inline Ints may_meet(const PhysWorld *world, const Sweep *sweep, const uint16_t slots[LANES])
{
    const Motion *own = sweep->motion;
    const void *others[LANES] = {&world->motions[slots[0]], &world->motions[slots[1]],
                                 &world->motions[slots[2]], &world->motions[slots[3]]};
    Fields line = lanes_gather(others, offsetof(Motion, position));
    Fields rest = lanes_gather(others, offsetof(Motion, clock));
    Floats start = lanes_max(lanes_of(own->clock), rest.first);
    Floats x = (own->position.x + own->velocity.x * (start - own->clock)) -
               (line.first + line.third * (start - rest.first));
    Floats y = (own->position.y + own->velocity.y * (start - own->clock)) -
               (line.second + line.fourth * (start - rest.first));
    Floats closing = x * (own->velocity.x - line.third) + y * (own->velocity.y - line.fourth);
    Floats squared = x * x + y * y;
    Floats reach = own->radius + rest.second;
    Floats skin_reach = reach + world->tolerance.skin;

    Ints is_obstacle = ((Ints)rest.fourth & UINT8_MAX) != PHYS_DYNAMIC;
    Ints is_contact = (squared < skin_reach * skin_reach) & -(sweep->neighbours != NULL);
    Ints is_approaching = closing < -world->tolerance.creep_speed * reach;
    return (is_obstacle | is_contact | is_approaching) &
           ~lanes_stay_clear(squared, closing * (world->dt - start), sweep->radius + rest.second);
}

static void meet_body(PhysWorld *world, Sweep *sweep, uint32_t slot)
{
    const Motion *other = &world->motions[slot];
    if (other->type != PHYS_DYNAMIC) {
        meet_obstacle(world, sweep, body_ref(slot));
    } else if (world_can_meet(world, sweep->ball, body_ref(slot))) {
        world->work->done += WORK_SHAPE_TEST;
        if (sweep->neighbours != NULL && !has_stalled(sweep->motion) && !has_stalled(other)) {
            phys_contact_offer_ball(world, sweep->ball, slot);
        }
        RelativeMotion e = encounter_of(world, sweep->motion, other);
        float delay =
            phys_circle_impact(e.offset, e.velocity, sweep->motion->radius + other->radius,
                               e.duration, &world->tolerance);
        note_impact(sweep, delay == NEVER ? NEVER : min_float(e.start + delay, world->dt),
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
    uint16_t near[PHYS_MAX_BODIES + LANES];
    uint32_t count = world->use_bands ? bands_query(&world->bands, sweep->ball, near)
                                      : list_all_bodies(world, sweep->ball, near);
    world->work->done += world->use_grid ? count * WORK_BODY_PAIR : 0;
    /* The ball itself fills up the last four. */
    for (uint32_t lane = 0; lane < LANES - 1; lane++) {
        near[count + lane] = (uint16_t)sweep->ball;
    }
    uint32_t kept = 0;
    for (uint32_t first = 0; first < count; first += LANES) {
        Ints matters = may_meet(world, sweep, &near[first]);
        for (uint32_t lane = 0; lane < LANES; lane++) {
            uint16_t slot = near[first + lane];
            near[kept] = slot;
            kept += (uint32_t)matters[lane] & (slot != sweep->ball);
        }
    }
    for (uint32_t i = 0; i < kept; i++) {
        meet_body(world, sweep, near[i]);
    }
}

/* What a sweep looks at. */
enum { NEAR_SCENERY = 1, NEAR_BODIES = 2, NEAR_ANYTHING = NEAR_SCENERY | NEAR_BODIES };

static inline void sweep_ball(PhysWorld *world, uint32_t ball, uint32_t near,
                              Neighbours *neighbours)
{
    Sweep sweep = start_sweep(world, ball, neighbours);
    if ((near & NEAR_SCENERY) && !has_stalled(sweep.motion)) {
        sweep_scenery(world, &sweep);
    }
    if ((near & NEAR_BODIES) && world->header->slot_count > 1) {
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
static inline void sweep_or_stall(PhysWorld *world, uint32_t ball, uint32_t near,
                                  Neighbours *neighbours)
{
    uint32_t contact_count = world->contact_count;
    if (!work_is_spent(world->work)) {
        sweep_ball(world, ball, near, neighbours);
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
        sweep_ball(world, ball, NEAR_ANYTHING, NULL);
    }
}

static inline void survey_ball(PhysWorld *world, uint32_t ball, uint32_t near)
{
    Neighbours neighbours;
    neighbours.count = 0;
    sweep_or_stall(world, ball, near, &neighbours);
    if (neighbours.count > 0) {
        phys_contact_add_neighbours(world, ball, &neighbours);
    }
}

/* A ball sees only the balls in lower slots, so that a pair is met once. */
static void survey_shortlist(PhysWorld *world)
{
    Shortlist list;
    phys_broad_phase(world, &list);
    uint64_t *visible = world->bands.visible;
    memcpy(visible, list.obstacles, sizeof list.obstacles);
    for (uint32_t word = 0; word < world->bands.words; word++) {
        uint64_t scenery = list.near_scenery[word];
        uint64_t bodies = list.near_bodies[word];
        for (uint64_t balls = scenery | bodies; balls != 0; balls &= balls - 1) {
            uint32_t bit = (uint32_t)__builtin_ctzll(balls);
            visible[word] |= (UINT64_C(1) << bit) - 1;
            survey_ball(world, 64 * word + bit,
                        (uint32_t)((scenery >> bit & 1) * NEAR_SCENERY |
                                   (bodies >> bit & 1) * NEAR_BODIES));
        }
        visible[word] = UINT64_MAX;
    }
}

static void survey_all(PhysWorld *world)
{
    for (uint32_t slot = 0; slot < world->header->slot_count; slot++) {
        world->surveyed_until = slot;
        if (world->motions[slot].type == PHYS_DYNAMIC) {
            survey_ball(world, slot, NEAR_ANYTHING);
        }
    }
    world->surveyed_until = world->header->slot_count;
}

void phys_sweep_survey(PhysWorld *world)
{
    work_start_phase(world->work);
    world->contact_count = 0;
    world->has_overlaps = false;
    world->use_bands = world->use_grid && world->header->slot_count >= FEWEST_FOR_BANDS;
    if (world->use_bands) {
        survey_shortlist(world);
    } else {
        survey_all(world);
    }
}

void phys_sweep_forget(PhysWorld *world)
{
    for (uint32_t slot = 0; slot < world->header->slot_count; slot++) {
        queue_set(&world->queue, slot, NO_IMPACT);
    }
}

void phys_sweep_announce(PhysWorld *world, uint32_t ball)
{
    world->motions[ball].version++;
    if (world->use_bands) {
        mark_path(world, ball);
    }
}

void phys_sweep_revise(PhysWorld *world, uint32_t ball)
{
    sweep_or_stall(world, ball, NEAR_ANYTHING, NULL);
}

void phys_sweep_predict(PhysWorld *world, uint32_t ball)
{
    sweep_ball(world, ball, NEAR_ANYTHING, NULL);
}
