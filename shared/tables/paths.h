/* The parts of a table file that become many elements, each a copy of `piece` along the part's way.
 */
#pragma once

#include "tables/draft.h"

/* Through the node's `points`, in straight lines unless it is `smooth`. */
void path_add_chain(Draft *draft, const Node *node, Element piece);

void path_add_arc(Draft *draft, const Node *node, Element piece);

/* The ramp, its track through the node's `points`, and the walls of its mouth. */
void path_add_ramp(Draft *draft, const Node *node, Element ramp);

/* The saucer, and a track from it through the node's `points` if it has any. */
void path_add_saucer(Draft *draft, const Node *node, Element saucer);

/* The result is rounded to 1/256 of a pixel, so that rotated and mirrored copies meet exactly. */
PhysVec turned_about(PhysVec center, PhysVec point, float radians);
