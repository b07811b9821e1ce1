#include "tables/draft.h"

#include "game/table_load.h"

void draft_add(Draft *draft, const Node *node, Element element)
{
    TableSpec *spec = &draft->spec;
    if (spec->element_count == MAX_ELEMENTS) {
        node_fail(node, "the table has more than the limit of %d colliders", MAX_COLLIDERS);
        return;
    }
    text_copy(draft->origins[spec->element_count].path, NODE_PATH_SIZE, node->path);
    spec->elements[spec->element_count++] = element;
}

uint32_t draft_shot(Draft *draft, const Node *node, const char *name)
{
    Rules *rules = &draft->spec.rules;
    for (uint32_t shot = 0; shot < rules->shot_count; shot++) {
        if (strcmp(rules->shot_names[shot], name) == 0) {
            return shot;
        }
    }
    if (!is_slug(name) || strlen(name) >= SHOT_NAME_SIZE) {
        node_fail(node, "expected a name of 1 to %d small letters, digits and hyphens",
                  SHOT_NAME_SIZE - 1);
    } else if (rules->shot_count == MAX_SHOTS) {
        node_fail(node, "a table has at most %d names", MAX_SHOTS);
    } else {
        text_copy(rules->shot_names[rules->shot_count], SHOT_NAME_SIZE, name);
        text_copy(draft->shot_paths[rules->shot_count], NODE_PATH_SIZE, node->path);
        return rules->shot_count++;
    }
    return 0;
}

uint32_t draft_read_shots(Draft *draft, const Node *node)
{
    uint32_t shots = 0;
    for (size_t i = 0; i < node_one_or_more(node, MAX_SHOTS); i++) {
        Node name = node_one_of_more(node, i);
        shots |= 1U << draft_shot(draft, &name, node_text(&name));
    }
    return shots;
}

uint8_t draft_read_mission(const Draft *draft, const Node *node)
{
    const Rules *rules = &draft->spec.rules;
    char name[TITLE_SIZE];
    node_words(node, name, sizeof name);
    for (uint8_t i = 0; i < rules->mission_count; i++) {
        if (strcmp(rules->missions[i].name, name) == 0) {
            return i + 1;
        }
    }
    node_fail(node, "no mission is called \"%s\"", name);
    return 0;
}

void draft_check_names(const Draft *draft, Document *document)
{
    const TableSpec *spec = &draft->spec;
    uint32_t named = 0;
    for (uint32_t i = 0; i < spec->element_count; i++) {
        named |= element_is(&spec->elements[i], TRAIT_LAMP) ? spec->elements[i].shots : 0;
    }
    for (uint32_t shot = 0; shot < spec->rules.shot_count; shot++) {
        Node use = {document};
        text_copy(use.path, sizeof use.path, draft->shot_paths[shot]);
        if (!(named >> shot & 1)) {
            node_fail(&use, "no part has the name \"%s\"", spec->rules.shot_names[shot]);
        }
    }
}
