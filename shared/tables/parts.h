/* Reads a table file's list of elements. Chains and arcs become walls, and mirrors and rotations
 * become copies, so what is compiled is a flat list. */
#pragma once

#include "game/table.h"
#include "tables/node.h"

typedef struct PartPath {
    char text[NODE_PATH_SIZE];
} PartPath;

/* Both arrays have room for MAX_ELEMENTS. */
typedef struct Parts {
    TableSpec *spec;
    PartPath *paths; /* where in the file each element came from */
} Parts;

void parts_read(Parts *parts, const Node *list);

/* The kinds and keys that a file may use, for the test of the schema. Each list ends with NULL. */
extern const char *const part_names[];
const char *const *part_keys(size_t part);
