#include "tests/netcode/synthetic.h"

#include "base/hash.h"
#include "base/scalar.h"

#include <stdlib.h>
#include <string.h>

static size_t noise_size(const SyntheticState *state)
{
    return state->level.state_size - sizeof *state;
}

static void init_state(void *memory, const NetLevel *level)
{
    SyntheticState *state = memory;
    *state = (SyntheticState){SYNTHETIC_MAGIC};
    memcpy(&state->level, level->data, sizeof state->level);
    uint32_t random = 1;
    for (size_t i = 0; i < noise_size(state); i++) {
        state->noise[i] = (uint8_t)random_next(&random);
    }
}

static void mix_in(SyntheticState *state, uint64_t value)
{
    state->mix = (state->mix ^ value) * 0x100000001B3 + 1;
}

static void step_slot(SyntheticState *state, const NetStep *step, uint32_t slot)
{
    const uint8_t *input = (const uint8_t *)step->inputs + (size_t)slot * state->level.input_size;
    mix_in(state, step->changes[slot]);
    state->joins += step->changes[slot] == NET_SLOT_JOINED;
    state->leaves += step->changes[slot] == NET_SLOT_LEFT;
    if (input[0] == SYNTHETIC_PRESS && state->first_bytes[slot] != SYNTHETIC_PRESS) {
        net_step_emit(step, &(SyntheticPress){slot});
        state->last_press_tick = slot == 0 ? step->tick : state->last_press_tick;
    }
    state->first_bytes[slot] = input[0];
}

static void step_state(void *memory, const NetStep *step)
{
    SyntheticState *state = memory;
    state->steps++;
    mix_in(state, step->level->size);
    state->interruptions += step->is_interrupted;
    state->presence = step->presence;
    mix_in(state, step->tick);
    mix_in(state, hash_bytes(step->inputs, (size_t)step->slot_count * state->level.input_size, 0));
    for (uint32_t slot = 0; slot < step->slot_count; slot++) {
        step_slot(state, step, slot);
    }
    if (noise_size(state) > 0) {
        state->noise[state->mix % noise_size(state)]++;
    }
}

static const char *validate_state(void *scratch, const void *data, size_t size)
{
    const SyntheticState *state = data;
    const SyntheticLevel *level = &((const SyntheticState *)scratch)->level;
    bool is_whole = size == level->state_size && memcmp(&state->level, level, sizeof *level) == 0;
    return is_whole && state->magic == SYNTHETIC_MAGIC ? NULL : "the magic number is wrong";
}

static const char *load_level(void *context, NetLevel *level)
{
    (void)context;
    return level->size >= sizeof(SyntheticLevel) ? NULL : "the level is too short";
}

NetGame synthetic_game(uint32_t ticks_per_second, SyntheticLevel level)
{
    return (NetGame){.id = 1,
                     .name = "Synthetic",
                     .version = "1",
                     .ticks_per_second = ticks_per_second,
                     .input_size = level.input_size,
                     .state_size = level.state_size,
                     .init = init_state,
                     .step = step_state,
                     .validate = validate_state,
                     .level_size = NET_MAX_LEVEL_SIZE,
                     .load_level = load_level,
                     .event_size = sizeof(SyntheticPress),
                     .max_events = NET_MAX_SLOTS};
}

static void *create_state(void *context, const NetLevel *level)
{
    (void)context;
    SyntheticLevel sizes;
    memcpy(&sizes, level->data, sizeof sizes);
    return calloc(1, sizes.state_size);
}

static void destroy_state(void *context, void *state)
{
    (void)context;
    free(state);
}

static size_t save_state(const void *state, void *buffer, size_t capacity)
{
    size_t size = ((const SyntheticState *)state)->level.state_size;
    if (size <= capacity) {
        memcpy(buffer, state, size);
    }
    return size;
}

static void load_state(void *state, const void *data, size_t size)
{
    memcpy(state, data, size);
}

void synthetic_use_own_saving(NetGame *game)
{
    game->create = create_state;
    game->destroy = destroy_state;
    game->save = save_state;
    game->load = load_state;
}

bool synthetic_corrupt(void *context, void *state)
{
    (void)context;
    ((SyntheticState *)state)->mix ^= 1;
    return true;
}
