/* Reads a JSON document with the path to each value, so that a fault says where it is and what was
 * expected. After the first fault every read gives a harmless value, so callers check once. */
#pragma once

#include "base/text.h"

#include <carom/physics.h>
#include <jansson.h>

enum { NODE_PATH_SIZE = 96 };

typedef struct Document {
    Error *error;
    bool failed;
} Document;

typedef struct Node {
    Document *document;
    json_t *json; /* borrowed; NULL if the document has no such value */
    char path[NODE_PATH_SIZE];
} Node;

void node_fail(const Node *node, const char *format, ...) PRINTF_LIKE(2);

Node node_member(const Node *object, const char *key);
Node node_item(const Node *array, size_t index);

/* Expects an object with no keys but these, which end with NULL. */
void node_expect_keys(const Node *node, const char *const *keys);

size_t node_array_size(const Node *node, size_t most);
const char *node_text(const Node *node);
float node_number(const Node *node, float low, float high);
uint32_t node_whole(const Node *node, uint32_t low, uint32_t high);

/* Reads [x, y], with each number from `low` to `high`. */
PhysVec node_point(const Node *node, float low, float high);

/* The index of the node's text among the choices, which end with NULL. */
uint32_t node_choice(const Node *node, const char *const *choices);

/* These read a member that may be left out. */
float node_number_or(const Node *object, const char *key, float low, float high, float fallback);
uint32_t node_whole_or(const Node *object, const char *key, uint32_t low, uint32_t high,
                       uint32_t fallback);
bool node_flag(const Node *object, const char *key);

/* Reads words that players will see, as users' text is cleaned. */
void node_words(const Node *node, char *out, size_t size);

/* For a value that is one item or a list of them: how many there are, and each. */
size_t node_one_or_more(const Node *node, size_t most);
Node node_one_of_more(const Node *node, size_t index);
