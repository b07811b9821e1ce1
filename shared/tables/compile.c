#include "tables/compile.h"

#include "base/files.h"
#include "base/memory.h"
#include "game/mode.h"
#include "tables/node.h"

enum { FILE_FORMAT = 1, MAX_MODES = 8 };

static const char *const kind_names[] = {
    [ELEMENT_WALL] = "wall", [ELEMENT_GOAL] = "goal", [ELEMENT_PADDLE] = "paddle", NULL};

static const char *const *const kind_keys[] = {
    [ELEMENT_WALL] = (const char *const[]){"kind", "from", "to", "radius", "restitution", NULL},
    [ELEMENT_GOAL] = (const char *const[]){"kind", "seat", "from", "to", NULL},
    [ELEMENT_PADDLE] =
        (const char *const[]){"kind", "seat", "from", "to", "length", "radius", NULL},
};

static float number_or(const Node *object, const char *key, float high, float fallback)
{
    Node member = node_member(object, key);
    return member.json != NULL ? node_number(&member, 0, high) : fallback;
}

static PhysVec point_at(const Node *object, const char *key)
{
    Node member = node_member(object, key);
    return node_point(&member, -MAX_TABLE_PIXELS, 2 * MAX_TABLE_PIXELS);
}

static Element read_element(const Node *node, const TableSpec *spec)
{
    Node kind = node_member(node, "kind");
    Node seat = node_member(node, "seat");
    Element element = {.kind = (ElementKind)node_choice(&kind, kind_names)};
    node_expect_keys(node, kind_keys[element.kind]);
    element.seat =
        element.kind == ELEMENT_WALL ? NO_SEAT : node_whole(&seat, 0, spec->seat_count - 1);
    element.a = point_at(node, "from");
    element.b = point_at(node, "to");
    element.radius = number_or(node, "radius", 512, 0);
    element.length = number_or(node, "length", MAX_TABLE_PIXELS, 0);
    element.restitution = number_or(node, "restitution", 4, 1);
    return element;
}

static const Mode *read_mode(const Node *node)
{
    const char *names[MAX_MODES + 1] = {0};
    for (uint32_t i = 0; i < MAX_MODES && mode_at(i) != NULL; i++) {
        names[i] = mode_at(i)->name;
    }
    return mode_at(node_choice(node, names));
}

static void read_tuning(const Node *node, TableSpec *spec)
{
    const Mode *mode = spec->mode;
    const char *keys[MAX_TUNING + 1] = {0};
    for (uint32_t i = 0; i < mode->tuning_count; i++) {
        keys[i] = mode->tuning[i].name;
    }
    node_expect_keys(node, keys);
    for (uint32_t i = 0; i < mode->tuning_count; i++) {
        Node value = node_member(node, keys[i]);
        spec->tuning[i] = node_number(&value, mode->tuning[i].low, mode->tuning[i].high);
    }
}

static void read_spec(const Node *root, TableSpec *spec)
{
    node_expect_keys(root, (const char *const[]){"format", "name", "mode", "size", "seats",
                                                 "ball_radius", "tuning", "elements", NULL});
    Node node = node_member(root, "format");
    node_whole(&node, FILE_FORMAT, FILE_FORMAT);
    node = node_member(root, "name");
    if (!text_copy(spec->name, sizeof spec->name, node_text(&node))) {
        node_fail(&node, "is longer than %d characters", TABLE_NAME_SIZE - 1);
    }
    node = node_member(root, "mode");
    spec->mode = read_mode(&node);
    node = node_member(root, "size");
    spec->size = node_point(&node, 100, MAX_TABLE_PIXELS);
    node = node_member(root, "seats");
    spec->seat_count = node_whole(&node, spec->mode->min_seats, spec->mode->max_seats);
    node = node_member(root, "ball_radius");
    spec->ball_radius = node_number(&node, 2, 32);
    node = node_member(root, "tuning");
    read_tuning(&node, spec);

    node = node_member(root, "elements");
    spec->element_count = (uint32_t)node_array_size(&node, MAX_ELEMENTS);
    spec->elements = must_allocate(spec->element_count, sizeof(Element));
    for (uint32_t i = 0; i < spec->element_count; i++) {
        Node item = node_item(&node, i);
        spec->elements[i] = read_element(&item, spec);
    }
}

/* Through the encoding, so that a table from a file meets the same checks as one from a server. */
static Table *load_spec(const TableSpec *spec, Error *error)
{
    ByteWriter writer = {.data = must_allocate(MAX_TABLE_BYTES, 1), .capacity = MAX_TABLE_BYTES};
    table_encode(spec, &writer);
    TableFault fault;
    Table *table = table_load(written_bytes(&writer), &fault);
    free(writer.data);
    if (table == NULL && fault.element >= 0) {
        fail(error, "elements[%d]: %s", fault.element, fault.problem);
    } else if (table == NULL) {
        fail(error, "%s", fault.problem);
    }
    return table;
}

Table *table_compile(const char *json, Error *error)
{
    json_error_t syntax;
    Document document = {.error = error};
    Node root = {.document = &document, .json = json_loads(json, JSON_REJECT_DUPLICATES, &syntax)};
    if (root.json == NULL) {
        fail(error, "line %d, column %d: %s", syntax.line, syntax.column, syntax.text);
        return NULL;
    }
    TableSpec spec = {0};
    read_spec(&root, &spec);
    Table *table = document.failed ? NULL : load_spec(&spec, error);
    free(spec.elements);
    json_decref(root.json);
    return table;
}

Table *table_compile_file(const char *path, Error *error)
{
    char *json = file_read_text(path, MAX_TABLE_FILE_BYTES, error);
    if (json == NULL) {
        return NULL;
    }
    Table *table = table_compile(json, error);
    if (table == NULL) {
        fail(error, "%s: %s", path, error->text);
    }
    free(json);
    return table;
}
