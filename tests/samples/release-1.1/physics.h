/* Carom Physics: a deterministic 2D engine for fast balls among rich static geometry.
 *
 * A scenery holds what never moves and may be shared by many worlds and threads. A world holds the
 * bodies: balls, and the obstacles that slide, turn or can be removed. The same calls give the same
 * bytes on every supported CPU, so a world can be saved, restored and stepped again.
 *
 * Ownership: the engine never allocates and has no globals. Ask for a size, pass in that much
 * memory, aligned as malloc aligns it, and release it yourself; the handle that you get is the same
 * address. A scenery must outlive its worlds, and neither may be moved or copied. Definitions are
 * copied. One thread uses a world at a time.
 *
 * Failure: a call that returns anything but PHYS_OK has changed nothing. Pointers must not be NULL
 * unless stated.
 *
 * Units: time is in seconds and angles in radians, from +x towards +y. Distance is in any unit you
 * like; tolerances and limits scale with the scenery's `length`, written L below. */
#ifndef CAROM_PHYSICS_H
#define CAROM_PHYSICS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

enum {
    PHYS_MAX_BODIES = 512,
    PHYS_MAX_STATICS = 32768,
    PHYS_MAX_REGIONS = 64,
    PHYS_MAX_PAIRS = 32768,
    PHYS_MAX_EVENTS = 65536,
    /* No coordinate, size or speed (per second) may exceed this many L. A body goes no farther. */
    PHYS_MAX_LENGTHS = 65536,
    /* No angle or angular velocity may exceed this. */
    PHYS_MAX_RADIANS = 1024,
};

typedef enum PhysError {
    PHYS_OK = 0,
    PHYS_ERROR_NOT_FINITE,        /* NaN or infinity */
    PHYS_ERROR_BAD_SIZE,          /* a zero-length or negative size, or a ball under L / 4 */
    PHYS_ERROR_OUT_OF_RANGE,      /* a number or count beyond its stated limits */
    PHYS_ERROR_UNSUPPORTED,       /* a shape, flag or operation that this kind of object lacks */
    PHYS_ERROR_STALE_ID,          /* the id names nothing in this world */
    PHYS_ERROR_WORLD_FULL,        /* the world already holds `max_bodies` */
    PHYS_ERROR_BAD_MEMORY,        /* the memory or buffer is NULL, too small or misaligned */
    PHYS_ERROR_FLOAT_MODE,        /* see phys_check_float_mode */
    PHYS_ERROR_SNAPSHOT_LENGTH,   /* cut short, or followed by other bytes */
    PHYS_ERROR_SNAPSHOT_LAYOUT,   /* from another version of the engine, or no snapshot at all */
    PHYS_ERROR_SNAPSHOT_SCENERY,  /* taken in another scenery */
    PHYS_ERROR_SNAPSHOT_CAPACITY, /* taken in a world of other capacities, which steps differently
                                   */
    PHYS_ERROR_SNAPSHOT_CHECKSUM, /* altered */
    PHYS_ERROR_SNAPSHOT_CONTENT,  /* a count, index or value that this world cannot hold */
} PhysError;

/* A short English description, in static storage. */
const char *phys_error_text(PhysError error);

/* Fails if this thread flushes subnormal numbers to zero or does not round to nearest, as some
 * audio and graphics drivers arrange. Results would then differ from other machines'. Creation
 * checks this; check again after calling foreign code, and mend it with fesetenv(FE_DFL_ENV). */
PhysError phys_check_float_mode(void);

/* Vectors. These are inline, so they are deterministic only with -ffp-contract=off. */

typedef struct PhysVec {
    float x, y;
} PhysVec;

static inline PhysVec phys_vec(float x, float y)
{
    PhysVec v = {x, y};
    return v;
}

static inline PhysVec phys_add(PhysVec a, PhysVec b)
{
    return phys_vec(a.x + b.x, a.y + b.y);
}

static inline PhysVec phys_sub(PhysVec a, PhysVec b)
{
    return phys_vec(a.x - b.x, a.y - b.y);
}

static inline PhysVec phys_scale(PhysVec v, float factor)
{
    return phys_vec(v.x * factor, v.y * factor);
}

/* a + b * factor */
static inline PhysVec phys_add_scaled(PhysVec a, PhysVec b, float factor)
{
    return phys_vec(a.x + b.x * factor, a.y + b.y * factor);
}

static inline float phys_dot(PhysVec a, PhysVec b)
{
    return a.x * b.x + a.y * b.y;
}

/* A quarter turn, from +x towards +y. */
static inline PhysVec phys_perp(PhysVec v)
{
    return phys_vec(-v.y, v.x);
}

float phys_length(PhysVec v);

/* The unit vector along `v`, or zero if `v` is too short to have a direction. */
PhysVec phys_normalize(PhysVec v);

/* (cos, sin) of an angle, within 3e-7 and the same on every CPU, which libm's are not. Beyond twice
 * PHYS_MAX_RADIANS the result is (1, 0). */
PhysVec phys_direction(float angle);

/* Shapes and surfaces. */

typedef enum PhysShapeKind {
    PHYS_CIRCLE,
    PHYS_SEGMENT,
    PHYS_CAPSULE,
    PHYS_BOX,
} PhysShapeKind;

/* Made by the four functions below, and checked where it is used. */
typedef struct PhysShape {
    PhysShapeKind kind;
    PhysVec a, b; /* the ends; for a circle or box, `a` is the centre */
    PhysVec half_extents;
    float angle;
    float radius; /* on a box, grows it and rounds its corners */
} PhysShape;

PhysShape phys_circle(PhysVec center, float radius);
PhysShape phys_segment(PhysVec a, PhysVec b);
PhysShape phys_capsule(PhysVec a, PhysVec b, float radius);
PhysShape phys_box(PhysVec center, PhysVec half_extents, float angle);

enum {
    /* Reports balls that overlap it and stops none. Not for balls. */
    PHYS_SENSOR = 1 << 0,
    /* Reports its contacts. One side's flag is enough. */
    PHYS_REPORT_CONTACTS = 1 << 1,
    /* Stops only balls that come from its front: phys_perp(b - a), or a box's own +y. Not for
     * circles. */
    PHYS_ONE_WAY = 1 << 2,
    /* Each world can switch it off and on. Only for scenery. */
    PHYS_SWITCHABLE = 1 << 3,
};

/* How a shape meets balls. All zeros is a solid, dead, frictionless surface. */
typedef struct PhysSurface {
    float restitution; /* 0 to 16; a pair uses the larger. Above 1 adds energy */
    float friction;    /* 0 to 16; a pair uses the geometric mean. Balls slide and do not spin */
    float exit_speed;  /* above 0, a bumper: balls leave along the normal at this speed */
    uint32_t entity;   /* yours, given back in events */
    uint32_t flags;
    /* Two things pass through each other if either `ignores` one of the other's `layers`. */
    uint16_t layers, ignores;
} PhysSurface;

/* Scenery. */

typedef struct PhysStaticDef {
    PhysShape shape;
    PhysSurface surface;
} PhysStaticDef;

/* A static shape, by its place in PhysSceneryDef.statics. */
typedef struct PhysStaticId {
    uint32_t index;
} PhysStaticId;

/* A ball whose centre is in min <= p < max feels this gravity instead of the world's. */
typedef struct PhysRegionDef {
    PhysVec min, max;
    PhysVec gravity;
} PhysRegionDef;

typedef struct PhysSceneryDef {
    float length; /* L: the radius of a typical ball, 0.001 to 1000. Default 0.25 */
    const PhysStaticDef *statics;
    uint32_t static_count;
    const PhysRegionDef *regions; /* the first that holds a ball applies */
    uint32_t region_count;
} PhysSceneryDef;

typedef struct PhysScenery PhysScenery;

PhysSceneryDef phys_scenery_def(void);

/* Checks the definition and gives the bytes of memory that it needs. */
PhysError phys_scenery_size(const PhysSceneryDef *def, size_t *size);

/* Builds and seals a scenery in `memory`. */
PhysError phys_scenery_init(const PhysSceneryDef *def, void *memory, size_t size,
                            PhysScenery **scenery);

/* Worlds. */

/* Part of the snapshot. */
typedef struct PhysSettings {
    PhysVec gravity; /* default none */
    float damping;   /* 0 to 1000: each step divides velocity by 1 + damping * dt. Default 0 */
    float max_speed; /* of a ball. Default 40000 L/s */
    /* A slower approach comes to rest whatever the restitution, as does one slower than three steps
     * of gravity. At least 0.016 L/s; default 4 L/s. */
    float bounce_speed;
    /* A ball balanced on an apex or caught in a shallow wedge, slower than `rest_speed` for
     * `rest_steps`, is set drifting at `rest_drift`. */
    float rest_drift;    /* 0 leaves it there. Default 2.4 L/s */
    float rest_speed;    /* default 0.48 L/s */
    uint32_t rest_steps; /* 1 to 255. Default 8 */
    uint32_t seed;       /* picks the side where symmetry leaves a choice */
} PhysSettings;

/* Worlds that must agree need equal definitions: the capacities decide what overflows. */
typedef struct PhysWorldDef {
    const PhysScenery *scenery;
    PhysSettings settings;
    uint32_t max_bodies; /* default 64 */
    uint32_t max_pairs;  /* touching at once; 0, the default, is 4 a body + 16 */
    uint32_t max_events; /* in one step; 0, the default, is 8 a body + 64 */
    /* Bounds the time of a step, to about five times this many units of a few nanoseconds. Balls
     * that it cannot afford to move lose travel, and keep their velocity. 0 is 2,000,000. */
    uint32_t max_work;
} PhysWorldDef;

typedef struct PhysWorld PhysWorld;

PhysWorldDef phys_world_def(const PhysScenery *scenery);
PhysError phys_world_size(const PhysWorldDef *def, size_t *size);

/* Builds a world with no bodies, and every switchable shape on, in `memory`. */
PhysError phys_world_init(const PhysWorldDef *def, void *memory, size_t size, PhysWorld **world);

PhysSettings phys_world_settings(const PhysWorld *world);
PhysError phys_world_set_settings(PhysWorld *world, const PhysSettings *settings);

/* With the grid off, everything is tested against everything. The results are the same bytes,
 * unless a step reaches `max_work`. */
void phys_world_use_grid(PhysWorld *world, bool use_grid);

/* Advances by `dt`, 0.000001 to 1 s. */
PhysError phys_world_step(PhysWorld *world, float dt);

/* These two work only on a shape with PHYS_SWITCHABLE. */
PhysError phys_static_set_enabled(PhysWorld *world, PhysStaticId id, bool enabled);
PhysError phys_static_get_enabled(const PhysWorld *world, PhysStaticId id, bool *enabled);

/* Bodies. */

typedef enum PhysBodyType {
    PHYS_DYNAMIC = 1, /* a ball: a circle about its own origin, moved by gravity and impacts */
    PHYS_KINEMATIC,   /* slides and turns at the velocities that you set; nothing stops it */
    PHYS_STATIC,      /* stands still, but unlike scenery can be placed anew or removed */
} PhysBodyType;

/* Valid until the body is removed, and again in any snapshot that holds it. Zero names no body.
 * Forget the ids made after a snapshot when you restore it: the same ones will be given out again.
 */
typedef struct PhysBodyId {
    uint32_t value;
} PhysBodyId;

typedef struct PhysBodyDef {
    PhysBodyType type; /* default PHYS_DYNAMIC */
    PhysShape shape;   /* in the body's frame, whose origin is the pivot. Default radius 0.25 */
    PhysSurface surface;
    PhysVec position;
    PhysVec velocity;
    float angle;            /* not for balls */
    float angular_velocity; /* only for kinematic bodies */
    float mass;             /* of a ball, 0.000001 to 1000000. Default 1 */
} PhysBodyDef;

typedef struct PhysBodyState {
    PhysBodyType type;
    PhysVec position;
    PhysVec previous_position; /* before the last step, for drawing between steps */
    PhysVec velocity;
    float angle;          /* a step that turns the body brings it within half a turn of 0 */
    float previous_angle; /* shifted by the same whole turns, so that the two can be blended */
    float angular_velocity;
    float radius; /* of its shape */
    float mass;   /* 0 unless it is a ball */
    PhysSurface surface;
} PhysBodyState;

PhysBodyDef phys_body_def(void);

/* A ball made inside solid shapes is put outside them by the next step, the shortest way that
 * crosses no other shape. One that is walled in on all sides, as in the middle of tiles, stays
 * there. */
PhysError phys_body_create(PhysWorld *world, const PhysBodyDef *def, PhysBodyId *id);

/* Whatever the body touched gets an end event in the next step. */
PhysError phys_body_remove(PhysWorld *world, PhysBodyId id);

PhysError phys_body_get(const PhysWorld *world, PhysBodyId id, PhysBodyState *state);

/* Lists up to `capacity` of the bodies, as after an import, and returns how many there are. */
uint32_t phys_world_bodies(const PhysWorld *world, PhysBodyId *ids, uint32_t capacity);

/* These two teleport the body, hitting nothing on the way, and reset the previous position or
 * angle. */
PhysError phys_body_set_position(PhysWorld *world, PhysBodyId id, PhysVec position);
PhysError phys_body_set_angle(PhysWorld *world, PhysBodyId id, float angle);

PhysError phys_body_set_velocity(PhysWorld *world, PhysBodyId id, PhysVec velocity);
PhysError phys_body_set_angular_velocity(PhysWorld *world, PhysBodyId id, float angular_velocity);

/* Sets material, flags, layers and entity. New flags or a new entity end the body's touches; those
 * that still hold begin again. */
PhysError phys_body_set_surface(PhysWorld *world, PhysBodyId id, const PhysSurface *surface);

/* Only for balls. */
PhysError phys_body_apply_impulse(PhysWorld *world, PhysBodyId id, PhysVec impulse);

/* Events. */

typedef enum PhysEventKind {
    PHYS_CONTACT_BEGIN, /* one for every bounce, and one for coming to rest against something */
    PHYS_CONTACT_END,
    PHYS_SENSOR_BEGIN,
    PHYS_SENSOR_END,
} PhysEventKind;

typedef struct PhysEvent {
    PhysEventKind kind;
    uint32_t ball_entity;
    uint32_t other_entity;
    /* Zero in an end, which can come after either side is gone. */
    PhysBodyId ball;
    PhysBodyId other_body;     /* zero if the other is scenery */
    PhysStaticId other_static; /* only then */
    float time;                /* in seconds from the start of the step */

    /* Zero unless the kind is PHYS_CONTACT_BEGIN. */
    float impulse;  /* along the normal */
    PhysVec normal; /* from the other towards the ball */
    PhysVec point;
} PhysEvent;

typedef struct PhysEvents {
    const PhysEvent *items; /* valid until the next step, restore or import */
    uint32_t count;
    /* `max_events` or `max_pairs` was too small, or one straight path crossed over 64 sensors, so
     * begins were lost or events put off to a later step. Even then, every begin that is reported
     * gets exactly one end. */
    bool overflowed;
} PhysEvents;

/* The events of the last step. Each ball's begins are in the order in which they happened. */
PhysEvents phys_world_events(const PhysWorld *world);

typedef struct PhysWork {
    uint64_t units;   /* as in PhysWorldDef.max_work; the same on every machine */
    bool was_limited; /* so some balls stood still, or stayed in an overlap */
} PhysWork;

/* What the last step cost. */
PhysWork phys_world_work(const PhysWorld *world);

/* Snapshots. Their size follows the bodies and touches that exist, not the scenery or capacities.
 */

/* Differs between releases that simulate differently, so that peers can compare it beforehand. */
uint32_t phys_simulation_version(void);

/* Enough for any snapshot or export of this world. */
size_t phys_snapshot_capacity(const PhysWorld *world);

/* Save and restore are fast, for rollback. Restoring checks only the header and length: use it for
 * bytes that this program saved. */
PhysError phys_world_save(const PhysWorld *world, void *buffer, size_t capacity, size_t *size);
PhysError phys_world_restore(PhysWorld *world, const void *snapshot, size_t size);

/* Export and import are for bytes that are sent or stored. An export is a snapshot followed by its
 * hash in 8 bytes, and importing checks every byte of it. */
PhysError phys_world_export(const PhysWorld *world, void *buffer, size_t capacity, size_t *size);
PhysError phys_world_import(PhysWorld *world, const void *exported, size_t size);

/* XXH3 of the bytes that phys_world_save would write. */
uint64_t phys_world_hash(const PhysWorld *world);

typedef struct PhysDifference {
    const char *section; /* "header", "switches", "bodies" or "pairs" */
    uint32_t index;      /* within the section */
    const char *field;   /* such as "position.x" */
    double first, second;
} PhysDifference;

typedef void PhysDifferenceFn(void *context, const PhysDifference *difference);

/* Reports each field that differs, to find the cause of a desync. A record that only one world has
 * is compared with zeros. */
void phys_world_compare(const PhysWorld *first, const PhysWorld *second, PhysDifferenceFn *report,
                        void *context);

#ifdef __cplusplus
}
#endif

#endif
