/* Reads a table file's `rules`. */
#pragma once

#include "tables/draft.h"

/* Reads only the missions' names, which labels and rewards refer to. Call it first. */
void rules_read_names(Draft *draft, const Node *node);

void rules_read(Draft *draft, const Node *node);

/* The path of a mission, or with a step of 0 or more of that step. */
Node rules_node_of(const Rules *rules, const Node *node, uint32_t mission, int32_t step);
