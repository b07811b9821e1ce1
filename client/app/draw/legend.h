/* The controls, as a player is told them. */
#pragma once

#include <stdint.h>

enum { MAX_LEGEND_ROWS = 3, MAX_LEGEND_WAYS = 3 };

typedef struct LegendRow {
    const char *what;
    char ways[MAX_LEGEND_WAYS][64]; /* each names the keys or buttons of one way to do it */
    uint32_t way_count;
} LegendRow;

typedef struct Legend {
    LegendRow rows[MAX_LEGEND_ROWS];
    uint32_t row_count;
} Legend;
