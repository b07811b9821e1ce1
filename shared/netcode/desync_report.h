/* Says how two states differ that should be equal. */
#pragma once

#include "netcode/simulation.h"

/* A state, with the bytes that it saves. */
typedef struct ComparedState {
    const void *state;
    Bytes saved;
} ComparedState;

/* Sets the report's `is_compared`, `offset` and differences. */
void desync_report_compare(NetDesync *report, const Simulation *simulation, ComparedState actual,
                           ComparedState correct);
