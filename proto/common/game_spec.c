#include "proto/common/game_spec.h"

#include "base/scalar.h"
#include "proto/common/failure.h"

#include <string.h>

static bool check_range(const char *member, size_t value, size_t low, size_t high,
                        NetFailure *failure)
{
    return (value >= low && value <= high) ||
           failure_set(failure, NET_ERROR_BAD_DEFINITION,
                       "NetGame.%s is %zu, and must be %zu to %zu", member, value, low, high);
}

static bool check_numbers(const NetGame *def, NetFailure *failure)
{
    uint32_t rate = def->ticks_per_second;
    size_t has_events = def->event_size != 0 || def->max_events != 0;
    return check_range("ticks_per_second", rate, NET_MIN_TICKS_PER_SECOND, NET_MAX_TICKS_PER_SECOND,
                       failure) &&
           check_range("input_size", def->input_size, 1, NET_MAX_INPUT_SIZE, failure) &&
           check_range("state_size", def->state_size, 1, NET_MAX_STATE_SIZE, failure) &&
           check_range("level_size", def->level_size, 0, NET_MAX_LEVEL_SIZE, failure) &&
           check_range("save_interval", def->save_interval, 0, rate, failure) &&
           check_range("event_size", def->event_size, has_events, NET_MAX_EVENT_SIZE, failure) &&
           check_range("max_events", def->max_events, has_events, NET_MAX_EVENTS, failure) &&
           check_range("event_slack_ticks", def->event_slack_ticks, 0, rate, failure);
}

/* What is wrong with the functions and texts, or NULL. */
static const char *check_members(const NetGame *def)
{
    int state_functions =
        (def->create != NULL) + (def->destroy != NULL) + (def->save != NULL) + (def->load != NULL);
    if (def->step == NULL || def->validate == NULL) {
        return def->step == NULL ? "NetGame.step is missing" : "NetGame.validate is missing";
    }
    if (state_functions != 0 && state_functions != 4) {
        return "NetGame needs all of create, destroy, save and load, or none of them";
    }
    if ((def->write_input == NULL) != (def->read_input == NULL)) {
        return "NetGame needs both write_input and read_input, or neither";
    }
    if (def->version != NULL && strlen(def->version) >= NET_VERSION_SIZE) {
        return "NetGame.version is longer than NET_VERSION_SIZE allows";
    }
    return NULL;
}

static void derive_limits(GameSpec *spec)
{
    uint32_t rate = spec->def.ticks_per_second;
    spec->tick_us = (SECOND_US + rate / 2) / rate;
    spec->max_lead_ticks = rate;
    spec->max_behind_ticks = 2 * rate;
    spec->keyframe_ticks = power_of_two_above(spec->max_behind_ticks);
    spec->ring_ticks = 2 * spec->keyframe_ticks;
    spec->max_packet_ticks = power_of_two_above(spec->max_lead_ticks + 1) - 1;
    while (spec->max_packet_ticks >> spec->count_bits != 0) {
        spec->count_bits++;
    }
}

bool game_spec_init(GameSpec *spec, const NetGame *def, NetFailure *failure)
{
    const char *problem = def != NULL ? check_members(def) : "the NetGame is missing";
    if (problem != NULL) {
        return failure_set(failure, NET_ERROR_BAD_DEFINITION, "%s", problem);
    }
    if (!check_numbers(def, failure)) {
        return false;
    }
    *spec = (GameSpec){.def = *def};
    spec->def.name = def->name != NULL ? def->name : "the game";
    spec->def.version = def->version != NULL ? def->version : "";
    spec->def.save_interval = (uint32_t)max_int(def->save_interval, 1);
    if (def->idle_input != NULL) {
        memcpy(spec->idle_input, def->idle_input, def->input_size);
    }
    spec->def.idle_input = NULL;
    derive_limits(spec);
    return true;
}

uint32_t game_ticks_in_ms(const GameSpec *spec, uint32_t ms)
{
    return (uint32_t)max_int((ms * spec->def.ticks_per_second + 500) / 1000, 1);
}
