#include "netcode/simulation.h"

#include "base/hash.h"
#include "proto/common/failure.h"

void net_step_emit(const NetStep *step, const void *event)
{
    NetEventSink *sink = step->events;
    if (sink != NULL && sink->count < sink->capacity) {
        memcpy(sink->items + (size_t)sink->count++ * sink->event_size, event, sink->event_size);
    }
}

bool event_sink_init(NetEventSink *sink, const GameSpec *game, const NetAllocator *allocator)
{
    const NetGame *def = &game->def;
    *sink = (NetEventSink){allocator_take(allocator, def->max_events, def->event_size),
                           def->event_size, def->max_events};
    return sink->items != NULL;
}

uint64_t saved_state_hash(Bytes saved)
{
    return hash_bytes(saved.data, saved.size, 0);
}

bool simulation_init(Simulation *simulation, const GameSpec *game, const NetAllocator *allocator,
                     const NetLevel *level, NetFailure *failure)
{
    *simulation = (Simulation){.game = game, .allocator = allocator, .level = *level};
    if (level->slot_count < 1 || level->slot_count > NET_MAX_SLOTS) {
        return failure_set(failure, NET_ERROR_BAD_DEFINITION,
                           "NetLevel.slot_count is %u, and must be 1 to %d", level->slot_count,
                           NET_MAX_SLOTS);
    }
    if (level->data == NULL && level->size > 0) {
        return failure_set(failure, NET_ERROR_BAD_DEFINITION, "NetLevel has a size and no data");
    }
    if (level->size > game->def.level_size) {
        return failure_set(failure, NET_ERROR_BAD_LEVEL,
                           "the level has %zu bytes, and NetGame.level_size is %zu", level->size,
                           game->def.level_size);
    }
    if (!buffer_append(&simulation->level_bytes, allocator, (Bytes){level->data, level->size})) {
        return failure_no_memory(failure);
    }
    simulation->level.data = simulation->level_bytes.data;
    simulation->level_hash = hash_bytes(simulation->level.data, level->size, 0);
    return true;
}

void simulation_release(Simulation *simulation)
{
    if (simulation->allocator != NULL) {
        buffer_release(&simulation->level_bytes, simulation->allocator);
    }
}

void *simulation_create_state(const Simulation *simulation, NetFailure *failure)
{
    const NetGame *def = &simulation->game->def;
    void *state = simulation_is_flat(simulation)
                      ? allocator_take(simulation->allocator, 1, def->state_size)
                      : def->create(def->context, &simulation->level);
    if (state == NULL) {
        failure_no_memory(failure);
    } else if (def->init != NULL) {
        def->init(state, &simulation->level);
    }
    return state;
}

/* The bytes are copied first, since the program's may not be aligned. */
static bool load_from_outside(const Simulation *simulation, void *state, Bytes saved,
                              NetFailure *failure)
{
    Buffer aligned = {0};
    bool is_loaded =
        (buffer_append(&aligned, simulation->allocator, saved) || failure_no_memory(failure)) &&
        simulation_validate(simulation, state, buffer_bytes(&aligned), failure);
    if (is_loaded) {
        simulation_load(simulation, state, buffer_bytes(&aligned));
    }
    buffer_release(&aligned, simulation->allocator);
    return is_loaded;
}

void *simulation_start_state(const Simulation *simulation, const NetStart *start,
                             NetFailure *failure)
{
    if (!presence_is_valid(start->presence, simulation->level.slot_count)) {
        failure_set(failure, NET_ERROR_BAD_DEFINITION,
                    "NetStart.presence has a slot that the level lacks, or one that is away and "
                    "not occupied");
        return NULL;
    }
    void *state = simulation_create_state(simulation, failure);
    if (state != NULL && start->state != NULL &&
        !load_from_outside(simulation, state, (Bytes){start->state, start->state_size}, failure)) {
        simulation_destroy_state(simulation, state);
        return NULL;
    }
    return state;
}

void simulation_destroy_state(const Simulation *simulation, void *state)
{
    if (state == NULL) {
        return;
    }
    if (simulation_is_flat(simulation)) {
        allocator_release(simulation->allocator, state);
    } else {
        simulation->game->def.destroy(simulation->game->def.context, state);
    }
}

static bool check_size(const Simulation *simulation, size_t size, NetFailure *failure)
{
    size_t limit = simulation->game->def.state_size;
    return size <= limit ||
           failure_set(failure, NET_ERROR_STATE_TOO_LARGE,
                       "the state has %zu bytes, and NetGame.state_size is %zu", size, limit);
}

bool simulation_save(const Simulation *simulation, const void *state, Buffer *buffer,
                     NetFailure *failure)
{
    const NetGame *def = &simulation->game->def;
    buffer->size = 0;
    if (simulation_is_flat(simulation)) {
        return buffer_append(buffer, simulation->allocator, (Bytes){state, def->state_size}) ||
               failure_no_memory(failure);
    }
    /* The capacity rises with each round and has a limit, so the loop ends. */
    size_t size = buffer->capacity;
    do {
        if (!buffer_reserve(buffer, simulation->allocator, size)) {
            return failure_no_memory(failure);
        }
        size = def->save(state, buffer->data, buffer->capacity);
        if (!check_size(simulation, size, failure)) {
            return false;
        }
    } while (size > buffer->capacity);
    buffer->size = size;
    return true;
}

bool simulation_peek(const Simulation *simulation, const void *state, Buffer *scratch, Bytes *saved,
                     NetFailure *failure)
{
    if (simulation_is_flat(simulation)) {
        *saved = (Bytes){state, simulation->game->def.state_size};
        return true;
    }
    bool is_saved = simulation_save(simulation, state, scratch, failure);
    *saved = buffer_bytes(scratch);
    return is_saved;
}

void simulation_load(const Simulation *simulation, void *state, Bytes saved)
{
    if (simulation_is_flat(simulation)) {
        memcpy(state, saved.data, saved.size);
    } else {
        simulation->game->def.load(state, saved.data, saved.size);
    }
}

bool simulation_validate(const Simulation *simulation, void *scratch, Bytes saved,
                         NetFailure *failure)
{
    const NetGame *def = &simulation->game->def;
    if (!check_size(simulation, saved.size, failure)) {
        return false;
    }
    const char *problem = simulation_is_flat(simulation) && saved.size != def->state_size
                              ? "it is shorter than NetGame.state_size"
                              : def->validate(scratch, saved.data, saved.size);
    return problem == NULL ||
           failure_set(failure, NET_ERROR_BAD_STATE, "the state is not valid: %s", problem);
}

static void apply_change(NetPresence *presence, uint32_t slot, NetSlotChange change)
{
    uint32_t bit = 1U << slot;
    if (change == NET_SLOT_JOINED) {
        presence->occupied |= bit;
    } else if (change == NET_SLOT_LEFT) {
        presence->occupied &= ~bit;
    }
    presence->away &= ~bit;
    presence->away |= change == NET_SLOT_AWAY ? presence->occupied & bit : 0;
}

NetStep simulation_describe_step(const Simulation *simulation, NetTick tick, const uint8_t *row,
                                 NetPresence before)
{
    uint32_t slot_count = simulation->level.slot_count;
    const uint8_t *changes = row + (size_t)slot_count * simulation->game->def.input_size;
    NetStep step = {
        tick, slot_count, row, changes, before, changes[slot_count] != 0, &simulation->level};
    for (uint32_t slot = 0; slot < slot_count; slot++) {
        if (changes[slot] != NET_SLOT_UNCHANGED) {
            apply_change(&step.presence, slot, changes[slot]);
        }
    }
    return step;
}

void simulation_step(const Simulation *simulation, void *state, NetTick tick, const uint8_t *row,
                     NetPresence *presence, NetEventSink *events)
{
    NetStep step = simulation_describe_step(simulation, tick, row, *presence);
    step.events = events;
    if (events != NULL) {
        events->count = 0;
    }
    *presence = step.presence;
    simulation->game->def.step(state, &step);
}
