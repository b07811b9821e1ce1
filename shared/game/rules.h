/* A pinball table's rules, as data: its missions, and what else a shot can be worth. They are
 * bounded, and have no variables or loops.
 *
 * A shot is a name that one or more parts have. A set of shots has a bit for each. */
#pragma once

#include "base/bytes.h"

enum {
    MAX_SHOTS = 32,
    MAX_MISSIONS = 8, /* with the finale */
    MAX_STEPS = 8,
    MAX_STEP_SHOTS = 8,
    MAX_STEP_TIMES = 99,
    MAX_RULE_SECONDS = 240,
    MAX_REWARD_POINTS = 10000000,
    MAX_MULTIPLIER = 5,
    MULTIBALL = 3,
    SHOT_NAME_SIZE = 25,
    TITLE_SIZE = 33,
    HINT_SIZE = 65,
    NO_MISSION = MAX_MISSIONS,
};

typedef struct Reward {
    uint32_t points;
    uint32_t jackpot;   /* lights the jackpot's shots, for this many points */
    uint32_t doors;     /* the shots whose doors open, until a mission is next finished */
    uint8_t multiplier; /* added to the turn's */
    uint8_t balls;      /* to have in play */
    uint8_t save_seconds;
    uint8_t gives_extra_ball;
    uint8_t lights_kickback;
    uint8_t next_mission; /* 1 + a mission that only such a reward can start, or 0 */
} Reward;

typedef enum StepOrder { STEP_ANY, STEP_EACH, STEP_SEQUENCE } StepOrder;

typedef struct Step {
    char hint[HINT_SIZE];
    uint8_t order;
    uint8_t times;   /* how many hits finish it; for the last two orders, `shot_count` */
    uint8_t seconds; /* from its first hit, after which it starts again; 0 for no limit */
    uint8_t shot_count;
    uint8_t shots[MAX_STEP_SHOTS];
    Reward reward;
} Step;

typedef struct Mission {
    char name[TITLE_SIZE];
    uint8_t step_count;
    Step steps[MAX_STEPS];
    Reward reward;
} Mission;

/* Something that any of a set of shots is worth, apart from the missions. */
typedef struct Feature {
    char hint[HINT_SIZE];
    uint8_t seconds;
    uint32_t shots; /* none if the table lacks the feature */
    uint32_t points;
} Feature;

/* Zeros are a table with no rules of its own. */
typedef struct Rules {
    uint8_t shot_count;
    char shot_names[MAX_SHOTS][SHOT_NAME_SIZE];
    uint8_t mission_count;
    uint8_t has_finale; /* the last mission is one, and comes when all the others are done */
    Mission missions[MAX_MISSIONS];
    Feature combo, skill_shot, jackpot;
    uint32_t bonus; /* at the end of a ball, for each lit shot that it made */
    uint8_t has_lane_change;
} Rules;

void rules_encode(const Rules *rules, ByteWriter *writer);

/* A count beyond its limit fails the reader. */
void rules_decode(ByteReader *reader, Rules *rules);

/* The place of a fault is a mission, and perhaps one of its steps; each is -1 otherwise. */
typedef struct RulesFault {
    const char *problem; /* or NULL */
    int32_t mission, step;
} RulesFault;

/* `hittable` has the shots that a ball can make, and `doors` those that a door has. */
RulesFault rules_check(const Rules *rules, uint32_t hittable, uint32_t doors);

/* Whether a text of a table has no control character. */
bool rules_text_is_plain(const char *text);

uint32_t step_shots(const Step *step);

/* A bit for each mission that only a reward can start. */
uint32_t rules_locked_missions(const Rules *rules);

static inline bool rules_is_finale(const Rules *rules, uint32_t mission)
{
    return rules->has_finale && mission + 1 == rules->mission_count;
}
