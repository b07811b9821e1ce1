#include "game/table.h"

#include "game/hash.h"
#include "game/mode.h"
#include "game/table_codec.h"

#include <stdlib.h>

const Element *table_find(const TableSpec *spec, ElementKind kind, uint32_t seat)
{
    for (uint32_t i = 0; i < spec->element_count; i++) {
        if (spec->elements[i].kind == kind && spec->elements[i].seat == seat) {
            return &spec->elements[i];
        }
    }
    return NULL;
}

static bool is_within(float value, float low, float high)
{
    return value >= low && value <= high;
}

static bool is_near_table(PhysVec point)
{
    return is_within(point.x, -MAX_TABLE_PIXELS, 2 * MAX_TABLE_PIXELS) &&
           is_within(point.y, -MAX_TABLE_PIXELS, 2 * MAX_TABLE_PIXELS);
}

static const char *check_element(const TableSpec *spec, const Element *element)
{
    if ((uint32_t)element->kind >= ELEMENT_KIND_COUNT) {
        return "its kind is unknown";
    }
    if (element->seat >= spec->seat_count &&
        (element->seat != NO_SEAT || element->kind != ELEMENT_WALL)) {
        return "it needs a seat that the table has";
    }
    if (!is_near_table(element->a) || !is_near_table(element->b)) {
        return "its coordinates must be from -4096 to 8192";
    }
    if (!is_within(element->radius, 0, 512) || !is_within(element->restitution, 0, 4) ||
        !is_within(element->length, 0, MAX_TABLE_PIXELS)) {
        return "its radius, length or restitution is out of range";
    }
    float span = phys_length(phys_sub(element->b, element->a));
    if (span < 0.1f) {
        return "its two ends are the same point";
    }
    bool fits =
        element->radius >= 1 && is_within(element->length, 2 * element->radius + 1, span - 1);
    return element->kind != ELEMENT_PADDLE || fits
               ? NULL
               : "a paddle must be 2 thick or more, longer than thick, and shorter than its rail";
}

static const char *check_numbers(const TableSpec *spec)
{
    const Mode *mode = spec->mode;
    size_t length = strlen(spec->name);
    if (length == 0 || strspn(spec->name, "abcdefghijklmnopqrstuvwxyz0123456789-") != length) {
        return "its name must be 1 to 32 small letters, digits and hyphens";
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

static TableFault check_table(Table *table)
{
    const TableSpec *spec = &table->spec;
    const char *problem = check_numbers(spec);
    if (problem != NULL) {
        return (TableFault){problem, -1};
    }
    for (uint32_t i = 0; i < spec->element_count; i++) {
        problem = check_element(spec, &spec->elements[i]);
        if (problem != NULL) {
            return (TableFault){problem, (int32_t)i};
        }
        if (element_moves(&spec->elements[i])) {
            if (table->mover_count == MAX_MOVERS) {
                return (TableFault){"a table has at most 16 moving parts", (int32_t)i};
            }
            table->movers[table->mover_count++] = (uint16_t)i;
        }
    }
    return (TableFault){spec->mode->check_table(table), -1};
}

/* An element's entity is its index. */
static PhysStaticDef static_for(const Element *element, uint32_t index)
{
    return (PhysStaticDef){
        .shape = element->radius > 0 ? phys_capsule(element->a, element->b, element->radius)
                                     : phys_segment(element->a, element->b),
        .surface = {.restitution = element->restitution,
                    .entity = index,
                    .flags = element->kind == ELEMENT_GOAL ? PHYS_SENSOR : 0},
    };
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
    for (uint32_t i = 0; i < spec->element_count; i++) {
        if (!element_moves(&spec->elements[i])) {
            statics[def.static_count++] = static_for(&spec->elements[i], i);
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
    return error == PHYS_OK ? NULL : phys_error_text(error);
}

Table *table_load(Bytes compiled, TableFault *fault)
{
    Table *table =
        compiled.size <= MAX_TABLE_BYTES ? calloc(1, sizeof *table + compiled.size) : NULL;
    if (table == NULL) {
        *fault = (TableFault){"it is too large", -1};
        return NULL;
    }
    *fault = (TableFault){table_decode(compiled, &table->spec), -1};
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

void table_free(Table *table)
{
    if (table != NULL) {
        free(table->scenery);
        free(table->spec.elements);
        free(table);
    }
}
