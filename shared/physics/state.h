/* The bytes of a world: everything that one step hands to the next.
 *
 * They lie in one block with no pointers, padding or unused tail:
 *
 *     Header | a bit for each switchable shape | Body[slot_count] | Pair[pair_count]
 *
 * A snapshot is that block with each ball as a BallRecord, which leaves out what no ball has.
 *
 * Any change to these records, or to what a step computes, needs a new STATE_LAYOUT. */
#pragma once

#include "geometry.h"

#define STATE_LAYOUT 0x02485043U /* "CPH" and the version */

#define MIN_MASS 1e-6f
#define MAX_MASS 1e6f
#define MAX_IMPULSE 1e15f

typedef struct Header {
    uint32_t layout;
    uint32_t scenery_hash[2];
    uint32_t next_serial;
    uint16_t slot_count; /* up to the last live body; free slots below it are all zeros */
    uint16_t pair_count;
    uint32_t extra_size; /* in a snapshot, of its records beyond a BallRecord each; otherwise 0 */
    uint32_t capacity_hash;
    PhysSettings settings;
} Header;

/* An id is a serial number above a slot, so a reused slot does not answer to an old id. */
enum { SLOT_BITS = 9, MAX_SERIAL = (1 << (32 - SLOT_BITS)) - 1 };
_Static_assert(PHYS_MAX_BODIES == 1 << SLOT_BITS, "an id must hold any slot");

typedef struct Body {
    uint8_t type; /* a PhysBodyType, or 0 in a free slot */
    uint8_t rest_ticks;
    uint8_t escape_ticks; /* left of a drift out of a wedge */
    uint8_t escape_tries;
    PhysVec position;
    PhysVec velocity;
    PhysVec previous_position;
    float inverse_mass;
    RoundBox shape; /* in the body's frame */
    PhysSurface surface;
    float angle;
    float previous_angle;
    float angular_velocity;
    PhysVec wedge_position; /* where those tries began */
    uint32_t id;
} Body;

/* A ball in a snapshot. Its wedge_position follows, if it has escape_tries. */
typedef struct BallRecord {
    uint8_t type_and_flags; /* PHYS_DYNAMIC, and above it the surface's flags */
    uint8_t rest_ticks, escape_ticks, escape_tries;
    PhysVec position;
    PhysVec velocity;
    PhysVec previous_position;
    float inverse_mass;
    float radius;
    float restitution, friction;
    uint32_t entity;
    uint16_t layers, ignores;
    uint32_t id;
} BallRecord;

enum { RECORD_TYPE_BITS = 4 };
_Static_assert(sizeof(BallRecord) == 56, "a record has no padding");

/* What a ball meets: a static shape's index, or a body's slot with REF_BODY set. */
typedef uint16_t Ref;
enum { REF_BODY = 0x8000 };
_Static_assert((int)PHYS_MAX_STATICS <= (int)REF_BODY, "a reference must hold any static shape");

static inline Ref body_ref(uint32_t slot)
{
    return (Ref)(slot | REF_BODY);
}

static inline bool ref_is_body(Ref ref)
{
    return (ref & REF_BODY) != 0;
}

static inline uint32_t ref_slot(Ref ref)
{
    return ref & (REF_BODY - 1U);
}

enum {
    PAIR_SENSOR = 1 << 0,
    PAIR_BEGUN = 1 << 1,  /* its begin was reported, so its end must be */
    PAIR_BROKEN = 1 << 2, /* no longer touching, and waiting only for that end */
};

/* A ball and something that it touches. Between two balls, `ball` is the higher slot. */
typedef struct Pair {
    uint16_t ball;
    Ref other;
    uint32_t flags;
    uint32_t ball_entity; /* kept here because an end can outlive either side */
    uint32_t other_entity;
    float normal_impulse; /* warm-starts the next step's solver, or piles would jitter */
    float tangent_impulse;
} Pair;
