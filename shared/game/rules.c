#include "game/rules.h"

uint32_t step_shots(const Step *step)
{
    uint32_t shots = 0;
    for (uint32_t i = 0; i < step->shot_count; i++) {
        shots |= 1U << step->shots[i];
    }
    return shots;
}

uint32_t rules_locked_missions(const Rules *rules)
{
    uint32_t locked = 0;
    for (uint32_t i = 0; i < rules->mission_count; i++) {
        locked |= 1U << rules->missions[i].reward.next_mission >> 1;
    }
    return locked;
}

bool rules_text_is_plain(const char *text)
{
    while ((uint8_t)*text >= ' ' && *text != 0x7F) {
        text++;
    }
    return *text == '\0';
}

static const char *check_reward(const Rules *rules, const Reward *reward, uint32_t doors)
{
    if (reward->points > MAX_REWARD_POINTS || reward->jackpot > MAX_REWARD_POINTS) {
        return "a reward is at most 10,000,000 points";
    }
    if (reward->jackpot > 0 && rules->jackpot.shots == 0) {
        return "its reward is a jackpot, but rules.jackpot does not say what to shoot for that";
    }
    return (reward->doors & ~doors) != 0 ? "its reward opens something that is no door" : NULL;
}

static const char *check_step(const Rules *rules, const Step *step, uint32_t hittable,
                              uint32_t doors)
{
    uint32_t shots = step_shots(step);
    uint32_t different = 0;
    for (uint32_t rest = shots; rest != 0; rest &= rest - 1) {
        different++;
    }
    if (shots == 0 || (shots & ~hittable) != 0) {
        return "it needs the names of parts that a ball can hit";
    }
    if (step->times == 0 || (step->order != STEP_ANY && step->times != step->shot_count)) {
        return "only a step whose order is \"any\" can have a number of times";
    }
    if (step->order == STEP_EACH && different != step->shot_count) {
        return "it names a part twice";
    }
    if (step->reward.next_mission != 0) {
        return "only a mission's own reward can start another";
    }
    return rules_text_is_plain(step->hint) ? check_reward(rules, &step->reward, doors)
                                           : "its hint has a control character";
}

static const char *check_chain(const Rules *rules, uint32_t first)
{
    uint32_t mission = first;
    for (uint32_t links = 0; links < MAX_MISSIONS; links++) {
        uint32_t next = rules->missions[mission].reward.next_mission;
        if (next == 0) {
            return NULL;
        }
        if (next > rules->mission_count || rules_is_finale(rules, next - 1) ||
            rules_is_finale(rules, mission)) {
            return "a reward cannot start the finale, nor the finale's a mission";
        }
        mission = next - 1;
    }
    return "its reward leads to a cycle of missions that start each other";
}

static RulesFault check_mission(const Rules *rules, uint32_t index, uint32_t hittable,
                                uint32_t doors)
{
    const Mission *mission = &rules->missions[index];
    for (uint32_t step = 0; step < mission->step_count; step++) {
        const char *problem = check_step(rules, &mission->steps[step], hittable, doors);
        if (problem != NULL) {
            return (RulesFault){problem, (int32_t)index, (int32_t)step};
        }
    }
    const char *problem = check_reward(rules, &mission->reward, doors);
    if (mission->step_count == 0) {
        problem = "it needs a step";
    } else if (mission->name[0] == '\0' || !rules_text_is_plain(mission->name)) {
        problem = "it needs a name, with no control character";
    }
    return (RulesFault){problem != NULL ? problem : check_chain(rules, index), (int32_t)index, -1};
}

static bool is_valid_feature(const Feature *feature, uint32_t hittable)
{
    return (feature->shots & ~hittable) == 0 && feature->points <= MAX_REWARD_POINTS &&
           rules_text_is_plain(feature->hint);
}

RulesFault rules_check(const Rules *rules, uint32_t hittable, uint32_t doors)
{
    for (uint32_t i = 0; i < rules->mission_count; i++) {
        RulesFault fault = check_mission(rules, i, hittable, doors);
        if (fault.problem != NULL) {
            return fault;
        }
    }
    bool is_valid = is_valid_feature(&rules->combo, hittable) &&
                    is_valid_feature(&rules->skill_shot, hittable) &&
                    is_valid_feature(&rules->jackpot, hittable) &&
                    rules->bonus <= MAX_REWARD_POINTS;
    for (uint32_t i = 0; i < rules->shot_count; i++) {
        is_valid &= rules_text_is_plain(rules->shot_names[i]);
    }
    return (RulesFault){
        is_valid ? NULL : "a combo, a skill shot or a jackpot needs parts that a ball can hit", -1,
        -1};
}
