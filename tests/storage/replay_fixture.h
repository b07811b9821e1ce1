/* The replay that a server makes of two autopilots on a lossy link, in virtual time. */
#pragma once

#include "tests/sim/sim.h"

/* Until the match ends, or for this much play. The caller frees its data. */
ByteWriter record_match(const char *table, uint32_t seed, uint32_t score_limit,
                        double most_seconds);
