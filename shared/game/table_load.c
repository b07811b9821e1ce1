#include "game/table_load.h"

#include "base/hash.h"
#include "game/table_codec.h"

#include <stdlib.h>

static const char *check_numbers(const TableSpec *spec)
{
    const Mode *mode = spec->mode;
    size_t length = strlen(spec->name);
    if (length == 0 || strspn(spec->name, "abcdefghijklmnopqrstuvwxyz0123456789-") != length) {
        return "name: expected 1 to 32 small letters, digits and hyphens";
    }
    if (!is_within(spec->size.x, 100, MAX_TABLE_PIXELS) ||
        !is_within(spec->size.y, 100, MAX_TABLE_PIXELS) || !is_within(spec->ball_radius, 2, 32)) {
        return "its size must be from 100 to 4096, and its ball's radius from 2 to 32";
    }
    if (spec->seat_count < mode->min_seats || spec->seat_count > mode->max_seats) {
        return "its mode does not allow that many seats";
    }
    for (uint32_t i = 0; i < mode->tuning_count; i++) {
        if (!is_within(spec->tuning[i], mode->tuning[i].low, mode->tuning[i].high)) {
            return "a tuning value is out of range";
        }
    }
    return NULL;
}

/* Checks an element, and lists it among the movers or the lamps. */
static const char *register_element(Table *table, uint32_t index)
{
    Element *element = &table->spec.elements[index];
    const char *problem = element_check(element, table->spec.seat_count);
    if (problem == NULL && !element_is(element, TRAIT_UNSEEN) &&
        table->collider_count++ == MAX_COLLIDERS) {
        return "the table has more than the limit of 4096 colliders";
    }
    if (problem == NULL && element_is(element, TRAIT_MOVES)) {
        if (table->mover_count == MAX_MOVERS) {
            return "a table has at most 16 paddles, flippers and plungers";
        }
        table->movers[table->mover_count++] = (uint16_t)index;
    } else if (problem == NULL && element_is(element, TRAIT_LAMP)) {
        if (table->lamp_count == MAX_LAMPS) {
            return "a table has at most 256 parts that light up or drop";
        }
        element->lamp = (uint16_t)table->lamp_count;
        table->lamps[table->lamp_count++] = (uint16_t)index;
    }
    return problem;
}

static const char *check_part_for_mode(const Table *table, const Element *part)
{
    const TableSpec *spec = &table->spec;
    float margin = part->kind == ELEMENT_GOAL ? 8 * spec->ball_radius : 0;
    PhysVec at =
        part->kind == ELEMENT_GOAL ? phys_scale(phys_add(part->a, part->b), 0.5f) : part->a;
    if (!((PLAIN_KINDS | spec->mode->kinds) >> part->kind & 1)) {
        return "this mode has no use for that kind of part";
    }
    if ((element_is(part, TRAIT_MOVES) || part->kind == ELEMENT_GOAL) &&
        !(is_within(at.x, -margin, spec->size.x + margin) &&
          is_within(at.y, -margin, spec->size.y + margin))) {
        return "it is outside the table's size";
    }
    return spec->mode->check_part(table, part);
}

static TableFault check_for_mode(const Table *table)
{
    const TableSpec *spec = &table->spec;
    for (uint32_t i = 0; i < spec->element_count; i++) {
        const char *problem = check_part_for_mode(table, &spec->elements[i]);
        if (problem != NULL) {
            return (TableFault){problem, (int32_t)i, -1};
        }
    }
    for (uint32_t seat = 0; seat < spec->seat_count; seat++) {
        const char *problem = table_find(spec, ELEMENT_GOAL, seat) == NULL
                                  ? "it has no goal"
                                  : spec->mode->check_seat(table, seat);
        if (problem != NULL) {
            return (TableFault){problem, -1, (int32_t)seat};
        }
    }
    return (TableFault){NULL, -1, -1};
}

static TableFault check_table(Table *table)
{
    const char *problem = check_numbers(&table->spec);
    for (uint32_t i = 0; problem == NULL && i < table->spec.element_count; i++) {
        problem = register_element(table, i);
        if (problem != NULL) {
            return (TableFault){problem, (int32_t)i, -1};
        }
    }
    return problem != NULL ? (TableFault){problem, -1, -1} : check_for_mode(table);
}

static const char *build_scenery(Table *table)
{
    const TableSpec *spec = &table->spec;
    PhysStaticDef *statics = calloc(spec->element_count + 1, sizeof *statics);
    if (statics == NULL) {
        return "there is no memory for it";
    }
    PhysSceneryDef def = phys_scenery_def();
    def.length = spec->ball_radius;
    def.statics = statics;
    PhysRegionDef regions[PHYS_MAX_REGIONS];
    def.regions = regions;
    for (uint32_t i = 0; i < spec->element_count; i++) {
        Element *element = &spec->elements[i];
        if (!element_is(element, TRAIT_MOVES | TRAIT_UNSEEN)) {
            /* An element's entity is its index. */
            element->shape = (uint16_t)def.static_count;
            statics[def.static_count++] = element_static(element, i);
        } else if (element->kind == ELEMENT_SLOPE && def.region_count++ < PHYS_MAX_REGIONS) {
            regions[def.region_count - 1] = element_region(element);
        }
    }
    size_t size = 0;
    PhysError error = phys_scenery_size(&def, &size);
    if (error == PHYS_OK) {
        void *memory = malloc(size);
        error = phys_scenery_init(&def, memory, size, &table->scenery);
        if (error != PHYS_OK) {
            free(memory);
        }
    }
    free(statics);
    if (def.region_count > PHYS_MAX_REGIONS) {
        return "a table has at most 64 slopes";
    }
    return error == PHYS_OK ? NULL : phys_error_text(error);
}

Table *table_load(Bytes compiled, TableFault *fault)
{
    Table *table =
        compiled.size <= MAX_TABLE_BYTES ? calloc(1, sizeof *table + compiled.size) : NULL;
    if (table == NULL) {
        *fault = (TableFault){"it is too large", -1, -1};
        return NULL;
    }
    *fault = (TableFault){table_decode(compiled, &table->spec), -1, -1};
    if (fault->problem == NULL) {
        *fault = check_table(table);
    }
    if (fault->problem == NULL) {
        fault->problem = build_scenery(table);
    }
    if (fault->problem != NULL) {
        table_free(table);
        return NULL;
    }
    table->compiled = (Bytes){memcpy(table + 1, compiled.data, compiled.size), compiled.size};
    table->hash = hash_bytes(compiled.data, compiled.size, 0);
    return table;
}
