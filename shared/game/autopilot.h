/* A player like a person: it reacts late, aims with an error, and its hand is never quite still.
 *
 * It lives outside the simulation and sees only views, so other clients cannot predict it. The mode
 * decides how each mover is worked; this module keeps the reaction delay and holds the buttons.
 */
#pragma once

#include "game/view.h"

enum { REACTION_TICKS = 11 };

typedef struct Autopilot {
    uint32_t random;
    uint32_t aim_random; /* separate, so that a seed aims the same whenever it joins */
    BallView seen[REACTION_TICKS][MAX_BALLS]; /* the balls of the last ticks, as a ring */
    uint32_t ticks;
    bool is_coming;
    float error;             /* of its aim at the coming ball, in half paddle lengths */
    float foresight_seconds; /* how far ahead of the coming ball it looks */
    float hand;              /* where its hand is on the input's axis */
    float hand_speed;
    float flip_lead_ticks; /* how early or late it flips just now */
    uint32_t hold_ticks[BUTTON_COUNT];
    Input input;
} Autopilot;

/* What an autopilot has to go on in one tick. Both arrays have MAX_BALLS entries. */
typedef struct AutopilotSight {
    const Table *table;
    const BallView *balls;         /* as they are now */
    const BallView *noticed_balls; /* as they were REACTION_TICKS ago */
    uint32_t lit_shots;
} AutopilotSight;

Autopilot autopilot_start(uint32_t seed);

/* The input for this tick. Call it exactly once a tick. */
Input autopilot_decide(Autopilot *pilot, const Table *table, uint32_t seat, const View *view);
