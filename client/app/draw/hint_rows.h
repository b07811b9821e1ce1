/* A player's control hints, as rows of text that are ready to draw. */
#pragma once

#include <stdint.h>

enum { MAX_HINT_ROWS = 3, MAX_HINT_ALTERNATIVES = 3 };

typedef struct HintRow {
    const char *label;
    char alternatives[MAX_HINT_ALTERNATIVES]
                     [64]; /* each names keys or buttons that work the control */
    uint32_t alternative_count;
} HintRow;

typedef struct ControlHints {
    HintRow rows[MAX_HINT_ROWS];
    uint32_t row_count;
} ControlHints;
