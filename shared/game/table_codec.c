#include "game/table_codec.h"

#include "game/mode_list.h"

#include <stdlib.h>

static const char magic[4] = {'C', 'R', 'M', 'T'};

static void write_vec(ByteWriter *writer, PhysVec v)
{
    write_float(writer, v.x);
    write_float(writer, v.y);
}

static PhysVec read_vec(ByteReader *reader)
{
    float x = read_float(reader);
    return phys_vec(x, read_float(reader));
}

static void write_element(ByteWriter *writer, const Element *element, uint32_t format)
{
    write_uint(writer, element->kind, 1);
    write_uint(writer, element->seat, 1);
    write_uint(writer, element->group, 1);
    write_vec(writer, element->a);
    write_vec(writer, element->b);
    write_float(writer, element->radius);
    write_float(writer, element->length);
    write_float(writer, element->restitution);
    write_float(writer, element->speed);
    write_float(writer, element->angle);
    write_uint(writer, element->score, 4);
    write_uint(writer, element->color, 4);
    if (format >= 2) {
        write_uint(writer, element->shots, 4);
        write_vec(writer, element->aim);
        write_uint(writer, element->text, 1);
        write_uint(writer, element->mission, 1);
    }
}

static void read_element(ByteReader *reader, Element *element, uint32_t format)
{
    element->kind = (ElementKind)read_uint(reader, 1);
    element->seat = (uint32_t)read_uint(reader, 1);
    element->group = (uint32_t)read_uint(reader, 1);
    element->a = read_vec(reader);
    element->b = read_vec(reader);
    element->radius = read_float(reader);
    element->length = read_float(reader);
    element->restitution = read_float(reader);
    element->speed = read_float(reader);
    element->angle = read_float(reader);
    element->score = (uint32_t)read_uint(reader, 4);
    element->color = (uint32_t)read_uint(reader, 4);
    if (format >= 2) {
        element->shots = (uint32_t)read_uint(reader, 4);
        element->aim = read_vec(reader);
        element->text = (uint8_t)read_uint(reader, 1);
        element->mission = (uint8_t)read_uint(reader, 1);
    }
}

uint32_t table_tuning_count(const TableSpec *spec)
{
    uint32_t count = spec->mode->tuning_count;
    while (spec->format == 1 && spec->mode->tuning[count - 1].is_optional) {
        count--;
    }
    return count;
}

void table_encode(const TableSpec *spec, ByteWriter *writer)
{
    write_bytes(writer, magic, sizeof magic);
    write_uint(writer, spec->format, 2);
    write_text(writer, spec->mode->name);
    write_text(writer, spec->name);
    write_vec(writer, spec->size);
    write_float(writer, spec->ball_radius);
    write_uint(writer, spec->seat_count, 1);
    write_uint(writer, table_tuning_count(spec), 1);
    for (uint32_t i = 0; i < table_tuning_count(spec); i++) {
        write_float(writer, spec->tuning[i]);
    }
    write_uint(writer, spec->element_count, 2);
    for (uint32_t i = 0; i < spec->element_count; i++) {
        write_element(writer, &spec->elements[i], spec->format);
    }
    if (spec->format >= 2) {
        write_uint(writer, spec->label_count, 1);
        for (uint32_t i = 0; i < spec->label_count; i++) {
            write_text(writer, spec->labels[i]);
        }
        rules_encode(&spec->rules, writer);
    }
}

static void read_labels_and_rules(ByteReader *reader, TableSpec *spec)
{
    spec->label_count = (uint32_t)read_uint(reader, 1);
    reader->failed |= spec->label_count > MAX_LABELS;
    for (uint32_t i = 0; !reader->failed && i < spec->label_count; i++) {
        read_text(reader, spec->labels[i], TITLE_SIZE);
    }
    rules_decode(reader, &spec->rules);
}

static const char *read_elements(ByteReader *reader, TableSpec *spec)
{
    spec->element_count = (uint32_t)read_uint(reader, 2);
    if (spec->element_count > MAX_ELEMENTS) {
        return "it has more than 4096 colliders";
    }
    spec->elements = calloc(spec->element_count + 1, sizeof(Element));
    if (spec->elements == NULL) {
        return "there is no memory for it";
    }
    for (uint32_t i = 0; i < spec->element_count; i++) {
        read_element(reader, &spec->elements[i], spec->format);
    }
    if (spec->format >= 2) {
        read_labels_and_rules(reader, spec);
    }
    return read_to_end(reader)
               ? NULL
               : "it is cut short, has bytes left over or has rules over the limits";
}

const char *table_decode(Bytes compiled, TableSpec *spec)
{
    ByteReader reader = {.rest = compiled};
    char found[sizeof magic];
    read_bytes(&reader, found, sizeof found);
    if (memcmp(found, magic, sizeof magic) != 0) {
        return "it is not a compiled table";
    }
    spec->format = (uint32_t)read_uint(&reader, 2);
    if (spec->format == 0 || spec->format > TABLE_FORMAT) {
        return "it is in a newer format";
    }
    char mode[MODE_NAME_SIZE];
    read_text(&reader, mode, sizeof mode);
    spec->mode = mode_find(mode);
    if (spec->mode == NULL) {
        return "its mode is unknown";
    }
    read_text(&reader, spec->name, sizeof spec->name);
    spec->size = read_vec(&reader);
    spec->ball_radius = read_float(&reader);
    spec->seat_count = (uint32_t)read_uint(&reader, 1);
    if (read_uint(&reader, 1) != table_tuning_count(spec)) {
        return "its tuning does not fit its mode";
    }
    for (uint32_t i = 0; i < table_tuning_count(spec); i++) {
        spec->tuning[i] = read_float(&reader);
    }
    return read_elements(&reader, spec);
}
