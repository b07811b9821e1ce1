/* The kinds of part that a table file may have, and their keys. */
#pragma once

#include "tables/draft.h"

typedef struct PartKind {
    const char *name;
    ElementKind element;
    /* They end with NULL. A key before the "" is needed, and one after it may be left out. */
    const char *const *keys;
    /* NULL for a part that is one element, and for the two that copy a list. */
    void (*add)(Draft *draft, const Node *node, Element element);
} PartKind;

enum { PART_KIND_COUNT = 31 };

extern const PartKind part_kinds[PART_KIND_COUNT];
