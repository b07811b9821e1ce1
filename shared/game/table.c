#include "game/table.h"

#include <stdlib.h>

void table_free(Table *table)
{
    if (table != NULL) {
        free(table->scenery);
        free(table->spec.elements);
        free(table);
    }
}

float table_clearance(const Table *table, PhysVec point)
{
    const uint32_t passable =
        TRAIT_SENSES | TRAIT_ONE_WAY | TRAIT_SWITCHES | TRAIT_MOVES | TRAIT_UNSEEN;
    float nearest = MAX_TABLE_PIXELS;
    for (uint32_t i = 0; i < table->spec.element_count; i++) {
        const Element *element = &table->spec.elements[i];
        if (!element_is(element, passable)) {
            nearest = clampf(element_distance(element, point), 0, nearest);
        }
    }
    return nearest;
}

const Element *table_mover_for(const Table *table, ElementKind kind, uint32_t seat)
{
    for (uint32_t mover = 0; mover < table->mover_count; mover++) {
        const Element *element = mover_element(table, mover);
        if (element->kind == kind && element_serves(element, seat)) {
            return element;
        }
    }
    return NULL;
}

const Element *table_find(const TableSpec *spec, ElementKind kind, uint32_t seat)
{
    for (uint32_t i = 0; i < spec->element_count; i++) {
        if (spec->elements[i].kind == kind && element_serves(&spec->elements[i], seat)) {
            return &spec->elements[i];
        }
    }
    return NULL;
}

uint32_t table_mover_of(const Table *table, const Element *element)
{
    uint32_t mover = 0;
    while (mover + 1 < table->mover_count && mover_element(table, mover) != element) {
        mover++;
    }
    return mover;
}
