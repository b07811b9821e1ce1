/* A world: its state, and the scratch memory of a step. No step reads scratch that an earlier one
 * wrote, so restoring the state restores the world. */
#pragma once

#include "bands.h"
#include "queue.h"
#include "scenery.h"
#include "work.h"

/* A body during a step. It goes straight from `position` at `clock` until something hits it. */
typedef struct Motion {
    PhysVec position;
    PhysVec velocity;
    float clock;        /* seconds into the step */
    float radius;       /* for an obstacle, of a circle about its pivot that holds it */
    float inverse_mass; /* 0 for an obstacle, and for a ball that has stalled */
    uint8_t type;
    uint8_t hits;
    uint16_t version; /* of its path: an impact predicted against an older one is void */
    PhysVec gravity;
    PhysVec last_normal;    /* of its last hit on an obstacle, until it has moved away */
    uint16_t other_version; /* of the body in its queued impact */
    uint16_t first_pair;    /* the head of its list in PhysWorld.pair_links */
    uint16_t contact_count;
    uint8_t rest_ticks; /* as the last step left them */
    bool skips_sensors; /* it stalled because its surroundings cost too much to look at */
} Motion;

_Static_assert(offsetof(Motion, clock) == sizeof(Floats) &&
                   offsetof(Motion, type) == 7 * sizeof(float),
               "the first eight words are read in fours");

/* A ball that is hit more often in one step stalls: it stands still for the rest of the step and
 * keeps its velocity. It loses some travel and never escapes. */
enum { MAX_HITS = 64 };

static inline bool has_stalled(const Motion *ball)
{
    return ball->hits >= MAX_HITS;
}

/* A ball within the skin of something, at the start of a step. */
typedef struct Contact {
    uint16_t ball;
    Ref other;
    Nearest near;
    PhysVec surface_velocity; /* of an obstacle */
    uint32_t other_motion;    /* the other ball's slot, or the immovable one after the last slot */
    float mass;               /* that an impulse works against */
    float friction;
    float least_speed; /* along the normal: it may close the gap, and is never pushed out */
    float normal_impulse;
    float tangent_impulse;
} Contact;

/* A ball that has a contact at rest. */
typedef struct Pushed {
    uint16_t ball;
    PhysVec free_velocity; /* before the solver */
} Pushed;

/* Balls that push on each other. With their velocities times s, twice the energy that the solver
 * gave them is square * s * s - 2 * linear * s + constant. */
typedef struct Island {
    uint16_t parent; /* the slot of another ball of the island, or at its root, its own */
    bool is_driven;  /* by a moving obstacle, which may add energy */
    float square, linear, constant;
} Island;

enum { NO_PAIR = UINT16_MAX };

typedef struct PairLink {
    uint16_t next; /* of the same ball */
    bool renewed;  /* it still touches in this step */
} PairLink;

struct PhysWorld {
    const PhysScenery *scenery;
    Tolerance tolerance;
    uint32_t max_bodies, max_pairs, max_events, max_contacts;
    bool use_grid;

    Header *header; /* the start of the state */
    uint32_t *switches;
    Body *bodies;

    float dt;
    Work *work; /* which even a query of a const world adds to */
    Motion *motions;
    RoundBox *poses; /* of obstacles, at the start of the step */
    uint16_t *sensor_slots;
    uint32_t sensor_count;
    bool senses;             /* there is a sensor, in the scenery or among the bodies */
    bool use_bands;          /* there are enough bodies for the bands to be faster */
    bool has_overlaps;       /* some contact is deep enough to eject */
    uint32_t surveyed_until; /* the balls from this slot on have not yet been swept */
    Bands bands;
    Queue queue;
    Contact *contacts;
    uint32_t contact_count;
    uint16_t *coupled; /* the contacts that the solver must repeat */
    Pushed *pushed;
    uint32_t pushed_count;
    Island *islands; /* by slot */
    PairLink *pair_links;
    PhysEvent *events;
    uint32_t event_count;
    bool overflowed;
    uint8_t *hashed; /* room for a snapshot, which even a const world writes to hash it */
};

static inline uint32_t switch_words(const PhysScenery *scenery)
{
    return (scenery->switch_count + 31) / 32;
}

static inline Pair *world_pairs(const PhysWorld *world)
{
    return (Pair *)(void *)(world->bodies + world->header->slot_count);
}

static inline size_t state_size(const PhysScenery *scenery, uint32_t slots, uint32_t pairs)
{
    return sizeof(Header) + switch_words(scenery) * sizeof(uint32_t) + slots * sizeof(Body) +
           pairs * sizeof(Pair);
}

static inline const PhysSurface *world_surface(const PhysWorld *world, Ref ref)
{
    return ref_is_body(ref) ? &world->bodies[ref_slot(ref)].surface
                            : &world->scenery->statics[ref].surface;
}

static inline bool ref_is_ball(const PhysWorld *world, Ref ref)
{
    return ref_is_body(ref) && world->motions[ref_slot(ref)].type == PHYS_DYNAMIC;
}

/* Scenery, or a static body. */
static inline bool ref_is_fixed(const PhysWorld *world, Ref ref)
{
    return !ref_is_body(ref) || world->motions[ref_slot(ref)].type == PHYS_STATIC;
}

static inline bool switch_is_on(const PhysWorld *world, uint32_t index)
{
    return (world->switches[index / 32] >> (index % 32) & 1) != 0;
}

/* Whether the ball and the other exist for each other, as solids or as visitor and sensor. */
static inline bool world_can_meet(const PhysWorld *world, uint32_t ball, Ref other)
{
    const PhysSurface *a = &world->bodies[ball].surface;
    const PhysSurface *b = world_surface(world, other);
    if (((a->layers & b->ignores) | (b->layers & a->ignores)) != 0) {
        return false;
    }
    return !(b->flags & PHYS_SWITCHABLE) ||
           switch_is_on(world, world->scenery->statics[other].switch_index);
}

static inline bool world_can_hit(const PhysWorld *world, uint32_t ball, Ref other)
{
    return !(world_surface(world, other)->flags & PHYS_SENSOR) &&
           world_can_meet(world, ball, other);
}

static inline ShapeList world_statics_near(const PhysWorld *world, PhysVec from, PhysVec travel,
                                           float radius, uint16_t buffer[GRID_MAX_GATHERED])
{
    const Grid *grid = &world->scenery->grid;
    if (!world->use_grid) {
        return grid_everything(grid);
    }
    ShapeList near = grid_query(grid, from, travel, radius, buffer);
    world->work->done += near.count;
    return near;
}

static inline PhysVec motion_position(const Motion *motion, float time)
{
    return phys_add_scaled(motion->position, motion->velocity, time - motion->clock);
}

/* Stalls a ball at its clock. */
static inline void stall_ball(PhysWorld *world, uint32_t ball)
{
    Motion *motion = &world->motions[ball];
    /* It does not fall for the rest of the step, so keeping that gravity would add energy. */
    world->bodies[ball].velocity =
        phys_add_scaled(motion->velocity, motion->gravity, motion->clock - world->dt);
    motion->velocity = phys_vec(0, 0);
    motion->inverse_mass = 0;
    motion->hits = MAX_HITS;
}

static inline float mixed_friction(const PhysSurface *a, const PhysSurface *b)
{
    return sqrtf(a->friction * b->friction);
}

/* The slowest approach that bounces. It must exceed a step's worth of gravity, or a ball would
 * never come to rest. */
static inline float slowest_bounce(const PhysWorld *world, const Motion *ball)
{
    float fall = (fabsf(ball->gravity.x) + fabsf(ball->gravity.y)) * world->dt;
    return max_float(world->header->settings.bounce_speed, 3 * fall);
}
