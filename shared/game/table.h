/* A table: what never changes in a match. It is immutable once loaded, so rooms share it.
 *
 * Units are pixels and seconds, with y down. Tables travel and are embedded in their compiled
 * encoding, which docs/protocol.md describes. */
#pragma once

#include "base/bytes.h"
#include "game/element.h"
#include "game/mode.h"
#include "game/rules.h"

enum {
    TABLE_NAME_SIZE = 33,
    MAX_COLLIDERS = 4096,
    MAX_MOVERS = 16,
    MAX_ELEMENTS = MAX_COLLIDERS + MAX_MOVERS + PHYS_MAX_REGIONS, /* with what no ball meets */
    MAX_TUNING = 32,
    MAX_TABLE_BYTES = 256 * 1024,
    MAX_LAMPS = 256,
    MAX_LABELS = 64,
    MAX_ARROWS = 32,
    TABLE_FORMAT = 2, /* the latest, of a file and of the compiled encoding alike */
};

typedef struct TableSpec {
    uint32_t format;
    char name[TABLE_NAME_SIZE];
    const Mode *mode;
    PhysVec size;
    float ball_radius;
    uint32_t seat_count;
    float tuning[MAX_TUNING]; /* in the order of the mode's list */
    Element *elements;
    uint32_t element_count;
    char labels[MAX_LABELS][TITLE_SIZE];
    uint32_t label_count;
    Rules rules;
} TableSpec;

typedef struct Table {
    TableSpec spec;
    Bytes compiled;
    uint64_t hash; /* of `compiled` */
    PhysScenery *scenery;
    uint16_t movers[MAX_MOVERS]; /* the elements that move */
    uint32_t mover_count;
    uint16_t lamps[MAX_LAMPS]; /* those that light up or drop */
    uint32_t lamp_count;
    uint16_t arrows[MAX_ARROWS];
    uint32_t arrow_count;
    uint32_t collider_count; /* of the elements that a ball can meet */
} Table;

void table_free(Table *table);

/* The first element of that kind which serves the seat, or NULL. */
const Element *table_find(const TableSpec *spec, ElementKind kind, uint32_t seat);

/* The same for a kind that moves, in a time that does not grow with the table. */
const Element *table_mover_for(const Table *table, ElementKind kind, uint32_t seat);

/* The distance from a point to the nearest part that is always there and stops a ball from either
 * side. */
float table_clearance(const Table *table, PhysVec point);

static inline const Element *mover_element(const Table *table, uint32_t mover)
{
    return &table->spec.elements[table->movers[mover]];
}

/* The layers that keep a seat's own things from the others', where each seat plays alone. */
static inline uint16_t table_seat_layer(const Table *table, uint32_t seat)
{
    bool is_apart = table->spec.mode->plays_apart && seat != NO_SEAT;
    return (uint16_t)(is_apart ? LAYER_FIRST_SEAT << seat : 0);
}

/* Where each seat plays alone, the seat whose ball has this index; otherwise NO_SEAT. */
static inline uint32_t table_ball_seat(const Table *table, uint32_t ball)
{
    return table->spec.mode->plays_apart ? ball / MULTIBALL : NO_SEAT;
}

/* The index in Table.movers of an element that moves. */
uint32_t table_mover_of(const Table *table, const Element *element);
