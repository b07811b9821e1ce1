/* A trial: minutes of a match under faults, all picked by one seed. Then the faults are lifted, and
 * everyone must get back to smooth play in one world. At the end the server must be as empty as it
 * began. With an odd seed, most players are in browsers. Like any invariant, a failure aborts. */
#pragma once

#include "tests/sim/chaos.h"

/* Adds to the tally, and returns the seconds played. */
double trial_run(uint32_t seed, Tally *tally);

/* In bytes. Under a sanitizer it says nothing, and leaks are reported at exit instead. */
size_t heap_in_use(void);
