/* The physics benchmark's results on stdout, as a table or as one JSON object a line. */
#pragma once

#include "tests/bench/race.h"

void report_heading(void);
void report_row(const char *scene, const Result *result, bool as_json);

/* How many times faster the first result is than each of the others. */
void report_ratios(const Result *results, size_t count);
