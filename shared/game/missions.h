/* One player's way through a table's missions. One mission is played at a time, and what has been
 * done lasts from ball to ball. After the last, they all start again. */
#pragma once

#include "game/fields.h"
#include "game/rules.h"

/* Zeros are valid, and so is anything else that the field table allows. */
typedef struct MissionProgress {
    uint32_t hit_shots;  /* in this step */
    uint32_t open_doors; /* as Reward.doors */
    uint16_t ticks_left; /* until the step starts again, or 0 */
    uint16_t count;      /* of the step's hits */
    uint8_t mission, step;
    uint8_t done, unlocked; /* a bit for each mission */
} MissionProgress;

/* clang-format off */
#define MISSION_FIELDS(F, T, progress) \
    F(T, progress.hit_shots, 0, UINT32_MAX) F(T, progress.open_doors, 0, UINT32_MAX) \
    F(T, progress.ticks_left, 0, MAX_RULE_SECONDS * TICKS_PER_SECOND) \
    F(T, progress.count, 0, MAX_STEP_TIMES) \
    F(T, progress.mission, 0, MAX_MISSIONS - 1) F(T, progress.step, 0, MAX_STEPS - 1) \
    F(T, progress.done, 0, UINT8_MAX) F(T, progress.unlocked, 0, UINT8_MAX)
/* clang-format on */

void missions_start(const Rules *rules, MissionProgress *progress);

/* Changes to the next open mission, or with -1 to the one before, unless the present one has been
 * begun. */
void missions_choose(const Rules *rules, MissionProgress *progress, int direction);

/* The shots that would count now. */
uint32_t missions_lit_shots(const Rules *rules, const MissionProgress *progress);

typedef struct MissionNews {
    bool has_counted;
    const Step *step;       /* that the hit finished, or NULL */
    const Mission *mission; /* likewise */
} MissionNews;

/* For a hit on a part with these shots. It opens the rewards' doors, and leaves the rest of them to
 * the caller. */
MissionNews missions_hit(const Rules *rules, MissionProgress *progress, uint32_t shots);

/* Call it once a tick while a ball is in play. */
void missions_step(MissionProgress *progress);
