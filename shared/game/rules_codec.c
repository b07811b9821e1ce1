#include "game/rules.h"

/* One function serves both ways, so that writing and reading cannot come to differ. */
typedef struct Codec {
    bool is_writing;
    ByteWriter *writer;
    ByteReader *reader;
} Codec;

static void code_u32(Codec codec, uint32_t *value)
{
    if (codec.is_writing) {
        write_uint(codec.writer, *value, 4);
    } else {
        *value = (uint32_t)read_uint(codec.reader, 4);
    }
}

static void code_u8(Codec codec, uint8_t *value, uint8_t most)
{
    if (codec.is_writing) {
        write_uint(codec.writer, *value, 1);
    } else {
        uint64_t found = read_uint(codec.reader, 1);
        codec.reader->failed |= found > most;
        *value = found <= most ? (uint8_t)found : 0;
    }
}

static void code_text(Codec codec, char *text, size_t size)
{
    if (codec.is_writing) {
        write_text(codec.writer, text);
    } else {
        read_text(codec.reader, text, size);
    }
}

static void code_reward(Codec codec, Reward *reward)
{
    code_u32(codec, &reward->points);
    code_u32(codec, &reward->jackpot);
    code_u32(codec, &reward->doors);
    code_u8(codec, &reward->multiplier, MAX_MULTIPLIER - 1);
    code_u8(codec, &reward->balls, MULTIBALL);
    code_u8(codec, &reward->save_seconds, 60);
    code_u8(codec, &reward->gives_extra_ball, 1);
    code_u8(codec, &reward->lights_kickback, 1);
    code_u8(codec, &reward->next_mission, MAX_MISSIONS);
}

static void code_step(Codec codec, Step *step)
{
    code_text(codec, step->hint, sizeof step->hint);
    code_u8(codec, &step->order, STEP_SEQUENCE);
    code_u8(codec, &step->times, MAX_STEP_TIMES);
    code_u8(codec, &step->seconds, MAX_RULE_SECONDS);
    code_u8(codec, &step->shot_count, MAX_STEP_SHOTS);
    for (uint32_t i = 0; i < step->shot_count; i++) {
        code_u8(codec, &step->shots[i], MAX_SHOTS - 1);
    }
    code_reward(codec, &step->reward);
}

static void code_feature(Codec codec, Feature *feature)
{
    code_text(codec, feature->hint, sizeof feature->hint);
    code_u8(codec, &feature->seconds, MAX_RULE_SECONDS);
    code_u32(codec, &feature->shots);
    code_u32(codec, &feature->points);
}

static void code_rules(Codec codec, Rules *rules)
{
    code_u8(codec, &rules->shot_count, MAX_SHOTS);
    for (uint32_t i = 0; i < rules->shot_count; i++) {
        code_text(codec, rules->shot_names[i], SHOT_NAME_SIZE);
    }
    code_u8(codec, &rules->mission_count, MAX_MISSIONS);
    code_u8(codec, &rules->has_finale, rules->mission_count > 0);
    for (Mission *each = rules->missions; each < rules->missions + rules->mission_count; each++) {
        code_text(codec, each->name, sizeof each->name);
        code_u8(codec, &each->step_count, MAX_STEPS);
        for (uint32_t i = 0; i < each->step_count; i++) {
            code_step(codec, &each->steps[i]);
        }
        code_reward(codec, &each->reward);
    }
    code_feature(codec, &rules->combo);
    code_feature(codec, &rules->skill_shot);
    code_feature(codec, &rules->jackpot);
    code_u32(codec, &rules->bonus);
    code_u8(codec, &rules->has_lane_change, 1);
}

void rules_encode(const Rules *rules, ByteWriter *writer)
{
    Rules copy = *rules;
    code_rules((Codec){.is_writing = true, .writer = writer}, &copy);
}

void rules_decode(ByteReader *reader, Rules *rules)
{
    code_rules((Codec){.reader = reader}, rules);
}
