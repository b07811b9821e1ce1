/* Lengths of time as people type and read them. */
#pragma once

#include "base/text.h"

/* Reads a number with an optional unit of s, m, h or d, as whole seconds. It is 0, or from a second
 * to 300 years. */
bool duration_parse(const char *text, int64_t *seconds);

typedef struct DurationText {
    char text[32];
} DurationText;

/* Such as "1 hour" or "90 minutes": in the largest unit that divides it. */
DurationText duration_text(int64_t seconds);
