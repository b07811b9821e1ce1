#include "game/table_load.h"

#include "base/hash.h"
#include "base/scalar.h"
#include "game/mode_list.h"
#include "game/table_codec.h"
#include "game/track.h"

#include <stdlib.h>

static TableFault table_fault(const char *problem)
{
    return (TableFault){problem, -1, -1, -1, -1};
}

static TableFault element_fault(const char *problem, uint32_t index)
{
    return (TableFault){problem, (int32_t)index, -1, -1, -1};
}

bool is_slug(const char *text)
{
    return text[0] != '\0' && text[strspn(text, "abcdefghijklmnopqrstuvwxyz0123456789-")] == '\0';
}

static const char *check_numbers(const TableSpec *spec)
{
    const Mode *mode = spec->mode;
    if (!is_slug(spec->name)) {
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
    for (uint32_t i = 0; i < spec->label_count; i++) {
        if (!rules_text_is_plain(spec->labels[i])) {
            return "a label has a control character";
        }
    }
    return mode->plays_apart && spec->format == 1 ? "its mode needs format 2" : NULL;
}

static const char *check_references(const TableSpec *spec, uint32_t index)
{
    const Element *element = &spec->elements[index];
    ElementKind before = index > 0 ? element[-1].kind : ELEMENT_WALL;
    if (spec->format == 1 && element->kind > ELEMENT_SLOPE) {
        return "its kind needs format 2";
    }
    if (element->kind == ELEMENT_TRACK && before != ELEMENT_TRACK && before != ELEMENT_RAMP &&
        before != ELEMENT_SAUCER) {
        return "a track must follow a ramp or a saucer";
    }
    if (spec->mode->plays_apart && element->seat != NO_SEAT) {
        return "in a race every seat has every part, so it can have no seat";
    }
    bool is_known = (uint64_t)element->shots >> spec->rules.shot_count == 0 &&
                    element->mission <= spec->rules.mission_count &&
                    (element->kind != ELEMENT_LABEL || element->text < spec->label_count);
    return is_known ? NULL : "it refers to a name, a mission or a text that the table lacks";
}

static TableFault check_elements(Table *table)
{
    const TableSpec *spec = &table->spec;
    for (uint32_t i = 0; i < spec->element_count; i++) {
        const char *problem = element_check(&spec->elements[i], spec->seat_count);
        problem = problem != NULL ? problem : check_references(spec, i);
        if (problem != NULL) {
            return element_fault(problem, i);
        }
    }
    for (uint32_t i = 0; i < spec->element_count; i++) {
        ElementKind kind = spec->elements[i].kind;
        const char *problem =
            kind == ELEMENT_RAMP || kind == ELEMENT_SAUCER ? track_attach(table, i) : NULL;
        if (problem != NULL) {
            return element_fault(problem, i);
        }
    }
    return table_fault(NULL);
}

/* Gives each part with a state to seat 0, and adds a copy of it for each other seat. */
static const char *copy_parts_for_seats(TableSpec *spec)
{
    uint32_t count = spec->element_count;
    uint32_t copies = 0;
    for (uint32_t i = 0; i < count; i++) {
        copies += element_is(&spec->elements[i], TRAIT_MOVES | TRAIT_LAMP) * (spec->seat_count - 1);
    }
    Element *elements = count + copies <= MAX_ELEMENTS
                            ? realloc(spec->elements, (count + copies + 1) * sizeof *elements)
                            : NULL;
    if (elements == NULL) {
        return "it has too many parts for each seat to have its own";
    }
    spec->elements = elements;
    for (uint32_t seat = 0; seat < spec->seat_count; seat++) {
        for (uint32_t i = 0; i < count; i++) {
            if (element_is(&elements[i], TRAIT_MOVES | TRAIT_LAMP)) {
                Element *copy = seat == 0 ? &elements[i] : &elements[spec->element_count++];
                *copy = elements[i];
                copy->seat = seat;
            }
        }
    }
    return NULL;
}

/* Lists an element among the movers, the lamps or the arrows. */
static const char *register_element(Table *table, uint32_t index)
{
    Element *element = &table->spec.elements[index];
    if (!element_is(element, TRAIT_UNSEEN) && table->collider_count++ == MAX_COLLIDERS) {
        return "the table has more than the limit of 4096 colliders";
    }
    if (element_is(element, TRAIT_MOVES)) {
        if (table->mover_count == MAX_MOVERS) {
            return "a table has at most 16 paddles, flippers and plungers";
        }
        table->movers[table->mover_count++] = (uint16_t)index;
    } else if (element_is(element, TRAIT_LAMP)) {
        if (table->lamp_count == MAX_LAMPS) {
            return "a table has at most 256 parts that light up or drop";
        }
        element->lamp = (uint16_t)table->lamp_count;
        table->lamps[table->lamp_count++] = (uint16_t)index;
    } else if (element->kind == ELEMENT_ARROW) {
        if (table->arrow_count == MAX_ARROWS) {
            return "a table has at most 32 arrows";
        }
        table->arrows[table->arrow_count++] = (uint16_t)index;
    }
    return NULL;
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
    const char *problem = part->piece_count > 0 ? track_check_exit(table, part) : NULL;
    return problem != NULL || spec->mode->check_part == NULL ? problem
                                                             : spec->mode->check_part(table, part);
}

static TableFault check_for_mode(const Table *table)
{
    const TableSpec *spec = &table->spec;
    for (uint32_t i = 0; i < spec->element_count; i++) {
        const char *problem = check_part_for_mode(table, &spec->elements[i]);
        if (problem != NULL) {
            return element_fault(problem, i);
        }
    }
    for (uint32_t seat = 0; seat < spec->seat_count; seat++) {
        const char *problem = table_find(spec, ELEMENT_GOAL, seat) == NULL
                                  ? "it has no goal"
                                  : spec->mode->check_seat(table, seat);
        if (problem != NULL) {
            return (TableFault){problem, -1, (int32_t)seat, -1, -1};
        }
    }
    return table_fault(NULL);
}

static TableFault check_rules(const Table *table)
{
    const Rules *rules = &table->spec.rules;
    if (!table->spec.mode->has_rules && rules->mission_count > 0) {
        return table_fault("its mode has no missions");
    }
    uint32_t hittable = 0;
    uint32_t doors = 0;
    for (uint32_t i = 0; i < table->lamp_count; i++) {
        const Element *part = &table->spec.elements[table->lamps[i]];
        hittable |= part->shots;
        doors |= part->kind == ELEMENT_DOOR ? part->shots : 0;
    }
    RulesFault fault = rules_check(rules, hittable, doors);
    return (TableFault){fault.problem, -1, -1, fault.mission, fault.step};
}

static TableFault check_table(Table *table)
{
    TableFault fault = table_fault(check_numbers(&table->spec));
    fault = fault.problem != NULL ? fault : check_elements(table);
    uint32_t listed = table->spec.element_count;
    if (fault.problem == NULL && table->spec.mode->plays_apart) {
        fault.problem = copy_parts_for_seats(&table->spec);
    }
    for (uint32_t i = 0; fault.problem == NULL && i < table->spec.element_count; i++) {
        const char *problem = register_element(table, i);
        if (problem != NULL) {
            return i < listed ? element_fault(problem, i) : table_fault(problem);
        }
    }
    fault = fault.problem != NULL ? fault : check_for_mode(table);
    return fault.problem != NULL ? fault : check_rules(table);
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
            statics[def.static_count] = element_static(element, i);
            statics[def.static_count++].surface.layers |= table_seat_layer(table, element->seat);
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
        *fault = table_fault("it is too large");
        return NULL;
    }
    *fault = table_fault(table_decode(compiled, &table->spec));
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

Table *table_load_spec(const TableSpec *spec, TableFault *fault)
{
    ByteWriter writer = {.data = malloc(MAX_TABLE_BYTES), .capacity = MAX_TABLE_BYTES};
    Table *table = NULL;
    *fault = table_fault("there is no memory for it");
    if (writer.data != NULL) {
        table_encode(spec, &writer);
        *fault = table_fault("it is too large");
        table = writer.failed ? NULL : table_load(written_bytes(&writer), fault);
    }
    free(writer.data);
    return table;
}
