#include "tables/node.h"

#include <string.h>

void node_fail(const Node *node, const char *format, ...)
{
    if (node->document->failed) {
        return;
    }
    Error problem;
    va_list arguments;
    va_start(arguments, format);
    text_vformat(problem.text, sizeof problem.text, format, arguments);
    va_end(arguments);
    node->document->failed = true;
    fail(node->document->error, "%s: %s", node->path[0] != '\0' ? node->path : "top level",
         problem.text);
}

static void fail_expecting(const Node *node, const char *expected)
{
    static const char *const found[] = {
        [JSON_OBJECT] = "an object", [JSON_ARRAY] = "a list", [JSON_TRUE] = "true",
        [JSON_FALSE] = "false",      [JSON_NULL] = "null",
    };
    const json_t *json = node->json;
    if (json == NULL) {
        node_fail(node, "missing; expected %s", expected);
    } else if (json_is_number(json)) {
        node_fail(node, "expected %s, found %g", expected, json_number_value(json));
    } else if (json_is_string(json)) {
        node_fail(node, "expected %s, found \"%.40s\"", expected, json_string_value(json));
    } else {
        node_fail(node, "expected %s, found %s", expected, found[json_typeof(json)]);
    }
}

Node node_member(const Node *object, const char *key)
{
    Node member = {.document = object->document, .json = json_object_get(object->json, key)};
    text_format(member.path, sizeof member.path, "%s%s%s", object->path,
                object->path[0] != '\0' ? "." : "", key);
    return member;
}

Node node_item(const Node *array, size_t index)
{
    Node item = {.document = array->document, .json = json_array_get(array->json, index)};
    text_format(item.path, sizeof item.path, "%s[%zu]", array->path, index);
    return item;
}

/* The index of `word` among the words, or of the NULL at their end if it is not there. */
static uint32_t index_among(const char *const *words, const char *word)
{
    uint32_t index = 0;
    while (words[index] != NULL && strcmp(words[index], word) != 0) {
        index++;
    }
    return index;
}

static Error one_of(const char *const *words)
{
    Error list = {"one of"};
    for (size_t i = 0; words[i] != NULL; i++) {
        text_append(list.text, sizeof list.text, "%s %s", i > 0 ? "," : "", words[i]);
    }
    return list;
}

void node_expect_keys(const Node *node, const char *const *keys)
{
    if (!json_is_object(node->json)) {
        fail_expecting(node, "an object");
        return;
    }
    for (void *at = json_object_iter(node->json); at; at = json_object_iter_next(node->json, at)) {
        if (keys[index_among(keys, json_object_iter_key(at))] == NULL) {
            Node member = node_member(node, json_object_iter_key(at));
            node_fail(&member, "unknown key; expected %s", one_of(keys).text);
        }
    }
}

size_t node_array_size(const Node *node, size_t most)
{
    if (!json_is_array(node->json)) {
        fail_expecting(node, "a list");
    } else if (json_array_size(node->json) > most) {
        node_fail(node, "has %zu items; the limit is %zu", json_array_size(node->json), most);
    }
    return node->document->failed ? 0 : json_array_size(node->json);
}

const char *node_text(const Node *node)
{
    if (!json_is_string(node->json)) {
        fail_expecting(node, "text in quotes");
        return "";
    }
    return json_string_value(node->json);
}

static double number_within(const Node *node, double low, double high, bool whole)
{
    double value = json_number_value(node->json);
    /* The limits are floats, and 0.1f is a little above 0.1. */
    if (json_is_number(node->json) && value >= low - 1e-7 && value <= high + 1e-7 &&
        (!whole || value == (double)(int64_t)value)) {
        return value + 0.0; /* -0 becomes 0, so that the two spellings hash alike */
    }
    char expected[64];
    text_format(expected, sizeof expected, "a %snumber from %g to %g", whole ? "whole " : "", low,
                high);
    fail_expecting(node, expected);
    return low;
}

float node_number(const Node *node, float low, float high)
{
    return (float)number_within(node, (double)low, (double)high, false);
}

uint32_t node_whole(const Node *node, uint32_t low, uint32_t high)
{
    return (uint32_t)number_within(node, low, high, true);
}

PhysVec node_point(const Node *node, float low, float high)
{
    if (json_array_size(node->json) != 2) {
        fail_expecting(node, "two numbers, [x, y]");
    }
    Node x = node_item(node, 0);
    Node y = node_item(node, 1);
    float across = node_number(&x, low, high);
    return phys_vec(across, node_number(&y, low, high));
}

uint32_t node_choice(const Node *node, const char *const *choices)
{
    uint32_t index = index_among(choices, json_is_string(node->json) ? node_text(node) : "");
    if (choices[index] == NULL) {
        fail_expecting(node, one_of(choices).text);
        return 0;
    }
    return index;
}

float node_number_or(const Node *object, const char *key, float low, float high, float fallback)
{
    Node member = node_member(object, key);
    return member.json != NULL ? node_number(&member, low, high) : fallback;
}

uint32_t node_whole_or(const Node *object, const char *key, uint32_t low, uint32_t high,
                       uint32_t fallback)
{
    Node member = node_member(object, key);
    return member.json != NULL ? node_whole(&member, low, high) : fallback;
}

bool node_flag(const Node *object, const char *key)
{
    Node member = node_member(object, key);
    if (member.json != NULL && !json_is_boolean(member.json)) {
        node_fail(&member, "expected true or false");
    }
    return json_is_true(member.json);
}

void node_words(const Node *node, char *out, size_t size)
{
    if (text_clean(out, size, node_text(node), size) != TEXT_OK || out[0] == '\0') {
        node_fail(node, "expected words of 1 to %zu bytes", size - 1);
    }
}

size_t node_one_or_more(const Node *node, size_t most)
{
    size_t count = json_is_array(node->json) ? node_array_size(node, most) : 1;
    if (count == 0) {
        node_fail(node, "is empty");
    }
    return count;
}

Node node_one_of_more(const Node *node, size_t index)
{
    return json_is_array(node->json) ? node_item(node, index) : *node;
}
