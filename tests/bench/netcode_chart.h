/* The chart of docs/netcode.md: phantoms against the round trip, in a panel for each mode. */
#pragma once

#include "base/text.h"
#include "tests/bench/netcode_run.h"

/* As SVG, from the comparisons on lossy links. They must be in order of mode and round trip. */
bool netcode_chart_write(const char *path, const Comparison *comparisons, size_t count,
                         Error *error);
