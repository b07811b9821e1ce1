/* How far a match has come, in terms that do not depend on the simulation. It is what a checkpoint
 * keeps, so that a build with other physics or rules can go on with the match. */
#pragma once

#include "game/world.h"

typedef struct SeatProgress {
    Occupant occupant;
    uint32_t score;
    uint32_t wins;
    /* The mode's own number for the seat. Where players take turns, it changes as one ends. */
    uint32_t mode_value;
    bool can_set_high_score;
} SeatProgress;

typedef struct MatchProgress {
    uint32_t number; /* as in Match */
    Phase phase;
    uint32_t phase_ticks;
    uint32_t winner; /* or NO_SEAT */
    uint32_t turn;   /* the seat that is playing, or NO_SEAT where all play at once */
    SeatProgress seats[MAX_SEATS];
} MatchProgress;
