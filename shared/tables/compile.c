#include "tables/compile.h"

#include "base/files.h"
#include "base/memory.h"
#include "game/mode_list.h"
#include "game/table_codec.h"
#include "game/table_load.h"
#include "tables/parts.h"

enum { FILE_FORMAT = 1, MAX_MODES = 8 };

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
        const Tuning *range = &mode->tuning[i];
        spec->tuning[i] =
            range->is_whole ? (float)node_whole(&value, (uint32_t)range->low, (uint32_t)range->high)
                            : node_number(&value, range->low, range->high);
    }
}

static void read_spec(const Node *root, Parts *parts)
{
    TableSpec *spec = parts->spec;
    node_expect_keys(root,
                     (const char *const[]){"$schema", "format", "name", "mode", "size", "seats",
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
    parts_read(parts, &node);
}

/* Encodes the spec and loads the result, so that a table from a file meets the same checks as one
 * from a server. */
static Table *load_spec(const Parts *parts, Error *error)
{
    ByteWriter writer = {.data = must_allocate(MAX_TABLE_BYTES, 1), .capacity = MAX_TABLE_BYTES};
    table_encode(parts->spec, &writer);
    TableFault fault;
    Table *table = table_load(written_bytes(&writer), &fault);
    free(writer.data);
    if (table == NULL && fault.element >= 0) {
        fail(error, "%s: %s", parts->paths[fault.element].text, fault.problem);
    } else if (table == NULL && fault.seat >= 0) {
        fail(error, "seat %d: %s", fault.seat, fault.problem);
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
    spec.elements = must_allocate(MAX_ELEMENTS, sizeof(Element));
    Parts parts = {&spec, must_allocate(MAX_ELEMENTS, sizeof(PartPath))};
    read_spec(&root, &parts);
    Table *table = document.failed ? NULL : load_spec(&parts, error);
    free(parts.paths);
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
