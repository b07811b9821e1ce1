/* A table while it is being compiled. */
#pragma once

#include "game/table.h"
#include "tables/node.h"

#define DEGREE 0.017453293f

/* Where in the file an element came from. */
typedef struct Origin {
    char path[NODE_PATH_SIZE];
    uint8_t part;  /* its kind in the file: an index into part_kinds */
    bool is_first; /* of the elements that its part became */
} Origin;

/* `spec.elements` and `origins` have room for MAX_ELEMENTS. */
typedef struct Draft {
    TableSpec spec;
    Origin *origins;
    char shot_paths[MAX_SHOTS][NODE_PATH_SIZE]; /* where each name was first used */
} Draft;

/* The element has the node's path, and its origin is otherwise left to the caller. */
void draft_add(Draft *draft, const Node *node, Element element);

/* The number of the shot with this name, which is added if it is new. */
uint32_t draft_shot(Draft *draft, const Node *node, const char *name);

/* Reads a name or a list of them, as a set of shots. */
uint32_t draft_read_shots(Draft *draft, const Node *node);

/* Reads a mission's name, and returns 1 + its index. */
uint8_t draft_read_mission(const Draft *draft, const Node *node);

/* Fails at the first use of a name that no part has. */
void draft_check_names(const Draft *draft, Document *document);
