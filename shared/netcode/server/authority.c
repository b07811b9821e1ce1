#include "netcode/server/authority.h"

#include "proto/common/failure.h"

#include <sodium.h>

static uint64_t *hash_entry(const Authority *authority, NetTick tick)
{
    return &authority->hashes[tick & (authority->inputs.capacity - 1)];
}

static bool take_keyframe(Authority *authority, Keyframe *keyframe, NetFailure *failure)
{
    keyframe->tick = authority->now.tick;
    keyframe->presence = authority->now.presence;
    return simulation_save(&authority->simulation, authority->now.state, &keyframe->saved, failure);
}

static bool record_hash(Authority *authority, NetFailure *failure)
{
    NetTick tick = authority->now.tick;
    Bytes saved;
    if (game_saved_tick(authority->simulation.game, tick) != tick) {
        return true;
    }
    if (!simulation_peek(&authority->simulation, authority->now.state, authority->scratch, &saved,
                         failure)) {
        return false;
    }
    *hash_entry(authority, tick) = saved_state_hash(saved);
    return true;
}

static bool start_playing(Authority *authority, const NetStart *start, NetFailure *failure)
{
    const Simulation *simulation = &authority->simulation;
    const GameSpec *game = simulation->game;
    authority->hashes = allocator_take(simulation->allocator, game->ring_ticks, sizeof(uint64_t));
    if (authority->hashes == NULL ||
        !input_ring_init(&authority->inputs, simulation->allocator, game,
                         simulation->level.slot_count, game->ring_ticks)) {
        return failure_no_memory(failure);
    }
    input_ring_set_idle(&authority->inputs, game, start->tick - 1);
    randombytes_buf(&authority->epoch, sizeof authority->epoch);
    authority->now = (TickState){simulation_start_state(simulation, start, failure), start->tick,
                                 start->presence};
    return authority->now.state != NULL && take_keyframe(authority, &authority->older, failure) &&
           take_keyframe(authority, &authority->newer, failure) && record_hash(authority, failure);
}

Authority *authority_create(const GameSpec *game, const NetAllocator *allocator, Buffer *scratch,
                            const NetStart *start, NetFailure *failure)
{
    Authority *authority = allocator_take(allocator, 1, sizeof *authority);
    if (authority == NULL) {
        failure_no_memory(failure);
        return NULL;
    }
    authority->scratch = scratch;
    if (!simulation_init(&authority->simulation, game, allocator, &start->level, failure) ||
        !start_playing(authority, start, failure)) {
        authority_destroy(authority);
        return NULL;
    }
    return authority;
}

void authority_destroy(Authority *authority)
{
    if (authority == NULL) {
        return;
    }
    const NetAllocator *allocator = authority->simulation.allocator;
    simulation_destroy_state(&authority->simulation, authority->now.state);
    buffer_release(&authority->older.saved, allocator);
    buffer_release(&authority->newer.saved, allocator);
    input_ring_release(&authority->inputs, allocator);
    allocator_release(allocator, authority->hashes);
    simulation_release(&authority->simulation);
    allocator_release(allocator, authority);
}

static void play_row(const Authority *authority, TickState *at, NetEventSink *events)
{
    simulation_step(&authority->simulation, at->state, at->tick,
                    input_ring_row(&authority->inputs, at->tick), &at->presence, events);
    at->tick++;
}

bool authority_step(Authority *authority, NetEventSink *events, NetFailure *failure)
{
    play_row(authority, &authority->now, events);
    if (authority->now.tick - authority->newer.tick == authority->simulation.game->keyframe_ticks) {
        Keyframe reused = authority->older;
        authority->older = authority->newer;
        authority->newer = reused;
        if (!take_keyframe(authority, &authority->newer, failure)) {
            return false;
        }
    }
    return record_hash(authority, failure);
}

bool authority_remembers(const Authority *authority, NetTick tick)
{
    uint32_t age = authority->now.tick - tick;
    return age <= authority->simulation.game->max_behind_ticks &&
           age <= authority->now.tick - authority->older.tick;
}

uint64_t authority_hash(const Authority *authority, NetTick tick)
{
    return *hash_entry(authority, game_saved_tick(authority->simulation.game, tick));
}

bool authority_rewind(const Authority *authority, NetTick tick, TickState *past)
{
    const Keyframe *from =
        tick_precedes(tick, authority->newer.tick) ? &authority->older : &authority->newer;
    *past = (TickState){simulation_create_state(&authority->simulation, NULL), from->tick,
                        from->presence};
    if (past->state != NULL) {
        simulation_load(&authority->simulation, past->state, buffer_bytes(&from->saved));
    }
    return past->state != NULL;
}

void authority_replay(const Authority *authority, TickState *past)
{
    play_row(authority, past, NULL);
}
