/* The parts that tables are made of. What a part does to a score is its mode's business. */
#pragma once

#include "game/input.h"

#include <carom/physics.h>

enum { MAX_TABLE_PIXELS = 4096, MAX_GROUPS = 8, MAX_ELEMENT_SCORE = 100000 };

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

    /* The element's index among the table's static shapes and among its lamps, if it is one.
     * table_load sets these; they are not encoded. */
    uint16_t shape, lamp;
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
};

bool element_is(const Element *element, uint32_t traits);

/* What is wrong with the element, or NULL. */
const char *element_check(const Element *element, uint32_t seat_count);

/* The distance of a point from the element's surface; at most 0 inside. For a paddle, the distance
 * from the nearest place that it can slide to. */
float element_distance(const Element *element, PhysVec point);

/* The static shape of an element that has neither TRAIT_MOVES nor TRAIT_UNSEEN. */
PhysStaticDef element_static(const Element *element, uint32_t entity);

PhysRegionDef element_region(const Element *slope);

/* Whether the element belongs to the seat. An element with no seat serves whoever is playing. */
static inline bool element_serves(const Element *element, uint32_t seat)
{
    return element->seat == seat || element->seat == NO_SEAT;
}
