#include "game/missions.h"

#include "game/input.h"

static const Step *current_step(const Rules *rules, const MissionProgress *progress)
{
    const Mission *mission = &rules->missions[progress->mission];
    return progress->mission < rules->mission_count && progress->step < mission->step_count
               ? &mission->steps[progress->step]
               : NULL;
}

static void restart_step(MissionProgress *progress)
{
    progress->hit_shots = 0;
    progress->count = progress->ticks_left = 0;
}

static bool is_open(const Rules *rules, const MissionProgress *progress, uint32_t mission)
{
    uint32_t closed =
        progress->done | (rules_locked_missions(rules) & ~(uint32_t)progress->unlocked);
    return !(closed >> mission & 1) && !rules_is_finale(rules, mission);
}

/* The nearest open mission, starting at `from`; or NO_MISSION. */
static uint32_t find_open(const Rules *rules, const MissionProgress *progress, uint32_t from,
                          int direction)
{
    uint32_t count = rules->mission_count;
    for (uint32_t i = 0; i < count; i++) {
        uint32_t mission = (from + (direction > 0 ? i : count - i)) % count;
        if (is_open(rules, progress, mission)) {
            return mission;
        }
    }
    return NO_MISSION;
}

void missions_start(const Rules *rules, MissionProgress *progress)
{
    *progress = (MissionProgress){0};
    progress->mission = (uint8_t)(find_open(rules, progress, 0, 1) % NO_MISSION);
}

void missions_choose(const Rules *rules, MissionProgress *progress, int direction)
{
    uint32_t from = progress->mission + (direction > 0 ? 1U : rules->mission_count - 1U);
    uint32_t mission = find_open(rules, progress, from, direction);
    if (mission != NO_MISSION && progress->step == 0 && progress->count == 0) {
        progress->mission = (uint8_t)mission;
    }
}

uint32_t missions_lit_shots(const Rules *rules, const MissionProgress *progress)
{
    const Step *step = current_step(rules, progress);
    if (step == NULL) {
        return 0;
    }
    return step->order == STEP_SEQUENCE ? 1U << step->shots[progress->count % step->shot_count]
           : step->order == STEP_EACH   ? step_shots(step) & ~progress->hit_shots
                                        : step_shots(step);
}

static void finish_mission(const Rules *rules, MissionProgress *progress)
{
    uint32_t finished = progress->mission;
    const Reward *reward = &rules->missions[finished].reward;
    progress->step = 0;
    progress->done |= (uint8_t)(1U << finished);
    progress->unlocked |= (uint8_t)(1U << reward->next_mission >> 1);
    uint32_t next = find_open(rules, progress,
                              reward->next_mission != 0 ? reward->next_mission - 1U : finished, 1);
    if (next != NO_MISSION) {
        progress->mission = (uint8_t)next;
    } else if (rules->has_finale && !rules_is_finale(rules, finished)) {
        progress->mission = (uint8_t)(rules->mission_count - 1);
    } else {
        missions_start(rules, progress);
    }
    progress->open_doors = reward->doors;
}

MissionNews missions_hit(const Rules *rules, MissionProgress *progress, uint32_t shots)
{
    const Step *step = current_step(rules, progress);
    MissionNews news = {(missions_lit_shots(rules, progress) & shots) != 0};
    if (!news.has_counted) {
        return news;
    }
    progress->hit_shots |= shots;
    if (progress->count++ == 0) {
        progress->ticks_left = (uint16_t)(step->seconds * TICKS_PER_SECOND);
    }
    if (progress->count >= step->times) {
        const Mission *mission = &rules->missions[progress->mission];
        news.step = step;
        restart_step(progress);
        progress->open_doors |= step->reward.doors;
        if (++progress->step == mission->step_count) {
            news.mission = mission;
            finish_mission(rules, progress);
        }
    }
    return news;
}

void missions_step(MissionProgress *progress)
{
    if (progress->ticks_left > 0 && --progress->ticks_left == 0) {
        restart_step(progress);
    }
}
