/* A table: what never changes in a match. It is immutable once loaded, so rooms share it.
 *
 * Units are pixels and seconds, with y down. Tables travel and are embedded in their compiled
 * encoding, which docs/protocol.md describes. */
#pragma once

#include "game/bytes.h"
#include "game/input.h"

#include <carom/physics.h>

enum {
    TABLE_NAME_SIZE = 33,
    MAX_ELEMENTS = 4096,
    MAX_TUNING = 32,
    MAX_MOVERS = 16,
    MAX_TABLE_BYTES = 256 * 1024,
    MAX_TABLE_PIXELS = 4096,
};

typedef struct Mode Mode;

typedef enum ElementKind {
    ELEMENT_WALL,   /* from a to b */
    ELEMENT_GOAL,   /* a sensor from a to b, which its seat defends */
    ELEMENT_PADDLE, /* `length` from tip to tip, sliding on a rail from a to b */
    ELEMENT_KIND_COUNT,
} ElementKind;

typedef struct Element {
    ElementKind kind;
    uint32_t seat; /* or NO_SEAT */
    PhysVec a, b;
    float radius; /* half its thickness */
    float length;
    float restitution;
} Element;

typedef struct TableSpec {
    char name[TABLE_NAME_SIZE];
    const Mode *mode;
    PhysVec size;
    float ball_radius;
    uint32_t seat_count;
    float tuning[MAX_TUNING]; /* in the order of the mode's list */
    Element *elements;
    uint32_t element_count;
} TableSpec;

typedef struct Table {
    TableSpec spec;
    Bytes compiled;
    uint64_t hash; /* of `compiled` */
    PhysScenery *scenery;
    uint16_t movers[MAX_MOVERS]; /* the elements that are bodies in a world */
    uint32_t mover_count;
} Table;

/* Why a table was refused. The strings are static. */
typedef struct TableFault {
    const char *problem;
    int32_t element; /* -1 if it is not about one */
} TableFault;

/* Sets `failed` on the writer if it is too small; MAX_TABLE_BYTES is enough. */
void table_encode(const TableSpec *spec, ByteWriter *writer);

/* Checks and copies a compiled table from any source. NULL, with a fault, if it is not valid. */
Table *table_load(Bytes compiled, TableFault *fault);
void table_free(Table *table);

/* The first such element, or NULL. */
const Element *table_find(const TableSpec *spec, ElementKind kind, uint32_t seat);

static inline bool element_moves(const Element *element)
{
    return element->kind == ELEMENT_PADDLE;
}
