/* Reads a table file's list of elements. Chains, arcs and ramps become many elements, and mirrors
 * and rotations become copies, so what is compiled is a flat list. */
#pragma once

#include "tables/draft.h"

/* The missions' names must be in the draft already, for its labels. */
void parts_read(Draft *draft, const Node *list);
