#include "tables/rules_reader.h"

#define KEYS(...) ((const char *const[]){__VA_ARGS__, NULL})

Node rules_node_of(const Rules *rules, const Node *node, uint32_t mission, int32_t step)
{
    Node missions = node_member(node, "missions");
    Node found = rules_is_finale(rules, mission) ? node_member(node, "finale")
                                                 : node_item(&missions, mission);
    Node steps = node_member(&found, "steps");
    return step >= 0 ? node_item(&steps, (size_t)step) : found;
}

void rules_read_names(Draft *draft, const Node *node)
{
    Rules *rules = &draft->spec.rules;
    node_expect_keys(
        node, KEYS("missions", "finale", "combo", "skill_shot", "jackpot", "bonus", "lane_change"));
    Node missions = node_member(node, "missions");
    rules->has_finale = node_member(node, "finale").json != NULL;
    size_t count = missions.json != NULL ? node_array_size(&missions, MAX_MISSIONS - 1) : 0;
    if (count == 0 && rules->has_finale) {
        node_fail(&missions, "a finale needs a mission to come after");
    }
    rules->mission_count = (uint8_t)(count + rules->has_finale);
    for (uint32_t i = 0; i < rules->mission_count; i++) {
        Node mission = rules_node_of(rules, node, i, -1);
        Node name = node_member(&mission, "name");
        node_expect_keys(&mission, KEYS("name", "note", "steps", "reward"));
        node_words(&name, rules->missions[i].name, TITLE_SIZE);
        if (draft_read_mission(draft, &name) != i + 1) {
            node_fail(&name, "another mission has that name");
        }
    }
}

static Reward read_reward(Draft *draft, const Node *owner)
{
    Node node = node_member(owner, "reward");
    if (node.json == NULL) {
        return (Reward){0};
    }
    node_expect_keys(&node, KEYS("points", "multiplier", "extra_ball", "multiball", "jackpot",
                                 "ball_save", "kickback", "open", "start"));
    Node doors = node_member(&node, "open");
    Node next = node_member(&node, "start");
    Reward reward = {node_whole_or(&node, "points", 0, MAX_REWARD_POINTS, 0)};
    reward.jackpot = node_whole_or(&node, "jackpot", 1, MAX_REWARD_POINTS, 0);
    reward.doors = doors.json != NULL ? draft_read_shots(draft, &doors) : 0;
    reward.multiplier = (uint8_t)node_whole_or(&node, "multiplier", 1, MAX_MULTIPLIER - 1, 0);
    reward.balls = (uint8_t)node_whole_or(&node, "multiball", 2, MULTIBALL, 0);
    reward.save_seconds = (uint8_t)node_whole_or(&node, "ball_save", 1, 60, 0);
    reward.gives_extra_ball = node_flag(&node, "extra_ball");
    reward.lights_kickback = node_flag(&node, "kickback");
    reward.next_mission = next.json != NULL ? draft_read_mission(draft, &next) : 0;
    return reward;
}

static void read_step(Draft *draft, const Node *node, Step *step)
{
    node_expect_keys(node, KEYS("hit", "hint", "order", "times", "seconds", "reward"));
    Node hit = node_member(node, "hit");
    step->shot_count = (uint8_t)node_one_or_more(&hit, MAX_STEP_SHOTS);
    for (uint32_t i = 0; i < step->shot_count; i++) {
        Node name = node_one_of_more(&hit, i);
        step->shots[i] = (uint8_t)draft_shot(draft, &name, node_text(&name));
    }
    Node hint = node_member(node, "hint");
    node_words(&hint, step->hint, sizeof step->hint);
    Node order = node_member(node, "order");
    step->order = order.json != NULL ? (uint8_t)node_choice(&order, KEYS("any", "each", "sequence"))
                                     : STEP_ANY;
    step->times = (uint8_t)node_whole_or(node, "times", 1, MAX_STEP_TIMES,
                                         step->order == STEP_ANY ? 1 : step->shot_count);
    step->seconds = (uint8_t)node_whole_or(node, "seconds", 1, MAX_RULE_SECONDS, 0);
    step->reward = read_reward(draft, node);
}

static void read_mission(Draft *draft, const Node *node, Mission *mission)
{
    Node steps = node_member(node, "steps");
    mission->step_count = (uint8_t)node_array_size(&steps, MAX_STEPS);
    for (uint32_t i = 0; i < mission->step_count; i++) {
        Node step = node_item(&steps, i);
        read_step(draft, &step, &mission->steps[i]);
    }
    mission->reward = read_reward(draft, node);
}

/* Each of the keys is needed. */
static Feature read_feature(Draft *draft, const Node *rules, const char *name,
                            const char *const *keys)
{
    Node node = node_member(rules, name);
    Feature feature = {0};
    for (const char *const *key = keys; node.json != NULL && *key != NULL; key++) {
        node_expect_keys(&node, keys);
        Node value = node_member(&node, *key);
        if (strcmp(*key, "hit") == 0) {
            feature.shots = draft_read_shots(draft, &value);
        } else if (strcmp(*key, "hint") == 0) {
            node_words(&value, feature.hint, sizeof feature.hint);
        } else if (strcmp(*key, "seconds") == 0) {
            feature.seconds = (uint8_t)node_whole(&value, 1, MAX_RULE_SECONDS);
        } else {
            feature.points = node_whole(&value, 0, MAX_REWARD_POINTS);
        }
    }
    return feature;
}

void rules_read(Draft *draft, const Node *node)
{
    Rules *rules = &draft->spec.rules;
    for (uint32_t i = 0; i < rules->mission_count; i++) {
        Node mission = rules_node_of(rules, node, i, -1);
        read_mission(draft, &mission, &rules->missions[i]);
    }
    rules->combo = read_feature(draft, node, "combo", KEYS("hit", "seconds", "points"));
    rules->skill_shot = read_feature(draft, node, "skill_shot", KEYS("hit", "hint", "points"));
    rules->jackpot = read_feature(draft, node, "jackpot", KEYS("hit", "hint"));
    rules->bonus = node_whole_or(node, "bonus", 0, MAX_REWARD_POINTS, 0);
    rules->has_lane_change = node_flag(node, "lane_change");
}
