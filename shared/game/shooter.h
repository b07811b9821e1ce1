/* The state of a pinball player whose ball it is, which turn.h and scoring.h work on. */
#pragma once

#include "game/missions.h"
#include "game/pinball_common.h"

/* The tuning of pinball and the race goes on with these. */
enum {
    BALLS_EACH = PINBALL_COMMON_TUNING_COUNT,
    SAVE_SECONDS,
    GROUP_BONUS,
    NUDGE_SPEED,
    TURN_TUNING_COUNT
};

enum {
    NUDGE_HEAT = 3 * TICKS_PER_SECOND, /* what a nudge adds to `heat`, which falls by 1 a tick */
    TILT_HEAT = 2 * NUDGE_HEAT,
    BONUS_TICKS = 80,
    MAX_EXTRA_BALLS = 3,
};

typedef struct Turn {
    uint32_t jackpot;    /* its points while it is lit, or 0 */
    uint32_t skill_shot; /* as in MissionView */
    uint32_t combo_shot; /* the last of a combo */
    uint16_t save_ticks;
    uint16_t heat;
    uint16_t combo_ticks; /* left for the next shot */
    uint16_t lit_hits;    /* for the bonus */
    uint8_t combo_length;
    uint8_t bonus_ticks; /* left of showing it, when the last ball has drained */
    uint8_t extra_multiplier;
    uint8_t extra_balls;
    uint8_t balls_owed; /* yet to be put on the plunger */
    uint8_t has_launched;
    uint8_t is_tilted;
    uint8_t is_over;
} Turn;

/* clang-format off */
#define TURN_FIELDS(F, T, turn) \
    F(T, turn.jackpot, 0, MAX_REWARD_POINTS) \
    F(T, turn.skill_shot, 0, UINT32_MAX) F(T, turn.combo_shot, 0, UINT32_MAX) \
    F(T, turn.save_ticks, 0, 60 * TICKS_PER_SECOND) F(T, turn.heat, 0, TILT_HEAT + NUDGE_HEAT) \
    F(T, turn.combo_ticks, 0, MAX_RULE_SECONDS * TICKS_PER_SECOND) \
    F(T, turn.lit_hits, 0, UINT16_MAX) F(T, turn.combo_length, 0, UINT8_MAX) \
    F(T, turn.bonus_ticks, 0, BONUS_TICKS) F(T, turn.extra_multiplier, 0, MAX_MULTIPLIER - 1) \
    F(T, turn.extra_balls, 0, MAX_EXTRA_BALLS) F(T, turn.balls_owed, 0, MULTIBALL) \
    F(T, turn.has_launched, 0, 1) F(T, turn.is_tilted, 0, 1) F(T, turn.is_over, 0, 1)
/* clang-format on */

/* A seat and its parts of the mode's state. The pointers are borrowed. */
typedef struct Shooter {
    World *world;
    uint32_t seat;
    Turn *turn;
    MissionProgress *missions;
} Shooter;
