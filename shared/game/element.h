/* The parts that tables are made of. What a part does to a score is its mode's business. */
#pragma once

#include "game/input.h"

#include <carom/physics.h>

enum { MAX_TABLE_PIXELS = 4096, MAX_GROUPS = 8, MAX_ELEMENT_SCORE = 100000 };

/* The physics' layers. In a race each seat has one more, from LAYER_FIRST_SEAT up. */
enum {
    LAYER_PADDLE = 1 << 0,
    LAYER_BALL = 1 << 1,
    LAYER_FLOOR = 1 << 2,
    LAYER_FIRST_SEAT = 1 << 3
};

/* An element is a line from a to b unless its kind says otherwise. */
typedef enum ElementKind {
    ELEMENT_WALL,
    ELEMENT_GOAL,   /* a sensor that its seat defends, or a drain */
    ELEMENT_PADDLE, /* `length` from tip to tip, sliding on a rail from a to b */
    ELEMENT_BOX,    /* about a, with the half extents b, turned by `angle` */
    ELEMENT_PEG,    /* a circle about a, like the next three */
    ELEMENT_BUMPER, /* sends balls off at `speed` */
    ELEMENT_SENSOR,
    ELEMENT_LOCK,
    ELEMENT_SLINGSHOT, /* sends balls off at `speed` */
    ELEMENT_TARGET,    /* drops when hit; an arena's bricks are targets too */
    ELEMENT_GATE,      /* stops only balls that come from phys_perp(b - a) */
    ELEMENT_SHUTTER,   /* a gate that is there only while its seat is empty or shielded */
    ELEMENT_FLIPPER,   /* pivots on a, rests with its tip on b, and rises by `angle` */
    ELEMENT_PLUNGER,   /* holds a ball at a and fires it towards b */
    ELEMENT_SLOPE,     /* the rectangle a to b, where gravity is `speed` a second towards `angle` */

    /* The rest are new in format 2. The first four are circles about a that point towards b. */
    ELEMENT_RAMP,   /* takes a ball along its track if it has `speed`; it leaves at `length` */
    ELEMENT_SAUCER, /* holds a ball, then kicks it at `speed`, or along its track as a ramp does */
    ELEMENT_ORBIT,  /* counts only a ball that is going its way */
    ELEMENT_KICKBACK, /* while lit, kicks one ball at `speed` */
    ELEMENT_TRACK,    /* a piece of the way above the playfield; see track.h */
    ELEMENT_SPINNER,  /* a sensor that scores for each turn */
    ELEMENT_STANDUP,  /* a target that lights and does not drop */
    ELEMENT_DOOR,     /* a gate that a reward opens */
    ELEMENT_ARROW,    /* lit while one of its `shots` is; bots aim at b */
    ELEMENT_LABEL,    /* `text` about a, `radius` high; it shows the state of `mission` */
    ELEMENT_LINE,     /* decoration, like the next */
    ELEMENT_RING,     /* a circle about a */
    ELEMENT_KIND_COUNT,
} ElementKind;

typedef struct Element {
    ElementKind kind;
    uint32_t seat;  /* or NO_SEAT */
    uint32_t group; /* targets and sensors of one kind, seat and group are completed together */
    PhysVec a, b;
    float radius; /* half its thickness */
    float length;
    float restitution;
    float speed;
    float angle;
    uint32_t score;
    uint32_t color; /* 0xFFRRGGBB, or 0 for its kind's or its seat's */

    /* These are zero in format 1. */
    uint32_t shots;  /* a bit for its name in the table's rules */
    PhysVec aim;     /* of a flipper with a `speed`; see flipper.h */
    uint8_t text;    /* an index into TableSpec.labels */
    uint8_t mission; /* 1 + an index into Rules.missions, or 0 */

    /* The element's index among the table's static shapes and among its lamps, if it is one.
     * table_load sets these; they are not encoded. */
    uint16_t shape, lamp;
    /* table_load sets these too. */
    uint16_t first_piece, piece_count; /* of its track */
    float run; /* a track's length, or for a piece its distance along the track */
} Element;

enum {
    TRAIT_ROUND = 1 << 0,
    TRAIT_SENSES = 1 << 1,
    TRAIT_ONE_WAY = 1 << 2,
    TRAIT_SWITCHES = 1 << 3, /* it is gone while its lamp is lit */
    TRAIT_LAMP = 1 << 4,     /* it has a state in the world */
    TRAIT_MOVES = 1 << 5,
    TRAIT_UNSEEN = 1 << 6, /* no ball meets it */
    TRAIT_SEATED = 1 << 7, /* it must have a seat */
    TRAIT_POINTS = 1 << 8, /* it is round, and b gives it a direction */
};

bool element_is(const Element *element, uint32_t traits);

/* What is wrong with the element, or NULL. */
const char *element_check(const Element *element, uint32_t seat_count);

/* The distance of a point from the element's surface; at most 0 inside. For a paddle, the distance
 * from the nearest place that it can slide to. */
float element_distance(const Element *element, PhysVec point);

/* The unit vector from a to b. */
static inline PhysVec element_direction(const Element *element)
{
    return phys_normalize(phys_sub(element->b, element->a));
}

static inline PhysVec element_center(const Element *element)
{
    return element_is(element, TRAIT_ROUND) ? element->a
                                            : phys_scale(phys_add(element->a, element->b), 0.5f);
}

/* The static shape of an element that has neither TRAIT_MOVES nor TRAIT_UNSEEN. */
PhysStaticDef element_static(const Element *element, uint32_t entity);

PhysRegionDef element_region(const Element *slope);

/* Whether the element belongs to the seat. An element with no seat serves whoever is playing. */
static inline bool element_serves(const Element *element, uint32_t seat)
{
    return element->seat == seat || element->seat == NO_SEAT;
}
