#include "tables/compile.h"

#include "base/files.h"
#include "base/memory.h"
#include "game/mode_list.h"
#include "game/table_codec.h"
#include "game/table_load.h"
#include "tables/parts.h"
#include "tables/rules_reader.h"

enum { MAX_MODES = 8 };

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
    for (uint32_t i = 0; i < table_tuning_count(spec); i++) {
        keys[i] = mode->tuning[i].name;
    }
    node_expect_keys(node, keys);
    for (uint32_t i = 0; i < table_tuning_count(spec); i++) {
        Node value = node_member(node, keys[i]);
        const Tuning *range = &mode->tuning[i];
        if (range->is_optional && value.json == NULL) {
            continue;
        }
        spec->tuning[i] =
            range->is_whole ? (float)node_whole(&value, (uint32_t)range->low, (uint32_t)range->high)
                            : node_number(&value, range->low, range->high);
    }
}

static void read_spec(const Node *root, Draft *draft)
{
    TableSpec *spec = &draft->spec;
    node_expect_keys(root,
                     (const char *const[]){"$schema", "format", "name", "mode", "size", "seats",
                                           "ball_radius", "tuning", "elements", "rules", NULL});
    Node node = node_member(root, "format");
    spec->format = node_whole(&node, 1, TABLE_FORMAT);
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

    Node rules = node_member(root, "rules");
    if (rules.json != NULL && (spec->format == 1 || !spec->mode->has_rules)) {
        node_fail(&rules, spec->format == 1 ? "needs \"format\": 2"
                                            : "only pinball and the race have them");
    } else if (rules.json != NULL) {
        rules_read_names(draft, &rules);
    }
    node = node_member(root, "elements");
    parts_read(draft, &node);
    rules_read(draft, &rules);
    draft_check_names(draft, root->document);
}

static Table *load_draft(const Draft *draft, const Node *root, Error *error)
{
    TableFault fault;
    Table *table = table_load_spec(&draft->spec, &fault);
    Node rules = node_member(root, "rules");
    if (table != NULL) {
        return table;
    }
    if (fault.element >= 0 && (uint32_t)fault.element < draft->spec.element_count) {
        fail(error, "%s: %s", draft->origins[fault.element].path, fault.problem);
    } else if (fault.mission >= 0) {
        fail(error, "%s: %s",
             rules_node_of(&draft->spec.rules, &rules, (uint32_t)fault.mission, fault.step).path,
             fault.problem);
    } else if (fault.seat >= 0) {
        fail(error, "seat %d: %s", fault.seat, fault.problem);
    } else {
        fail(error, "%s", fault.problem);
    }
    return NULL;
}

static Table *compile(const char *json, Origin *origins, Error *error)
{
    json_error_t syntax;
    Document document = {.error = error};
    Node root = {.document = &document, .json = json_loads(json, JSON_REJECT_DUPLICATES, &syntax)};
    if (root.json == NULL) {
        fail(error, "line %d, column %d: %s", syntax.line, syntax.column, syntax.text);
        return NULL;
    }
    Draft *draft = must_allocate(1, sizeof *draft);
    draft->spec.elements = must_allocate(MAX_ELEMENTS, sizeof(Element));
    draft->origins = origins != NULL ? origins : must_allocate(MAX_ELEMENTS, sizeof(Origin));
    read_spec(&root, draft);
    Table *table = document.failed ? NULL : load_draft(draft, &root, error);
    free(origins == NULL ? draft->origins : NULL);
    free(draft->spec.elements);
    free(draft);
    json_decref(root.json);
    return table;
}

Table *table_compile(const char *json, Error *error)
{
    return compile(json, NULL, error);
}

Table *table_compile_file_with_origins(const char *path, Origin *origins, Error *error)
{
    char *json = file_read_text(path, MAX_TABLE_FILE_BYTES, error);
    if (json == NULL) {
        return NULL;
    }
    Table *table = compile(json, origins, error);
    if (table == NULL) {
        fail(error, "%s: %s", path, error->text);
    }
    free(json);
    return table;
}

Table *table_compile_file(const char *path, Error *error)
{
    return table_compile_file_with_origins(path, NULL, error);
}
