#include "netcode/server/authority.h"

#include "base/memory.h"
#include "game/match.h"

static void take_keyframe(const Authority *authority, Keyframe *keyframe)
{
    keyframe->snapshot = world_save(authority->world, keyframe->buffer);
    keyframe->tick = authority_now(authority);
}

static void record_hash_now(Authority *authority)
{
    authority->hashes[authority_now(authority) % PAST_TICKS] =
        (uint32_t)snapshot_hash(world_save(authority->world, authority->scratch));
}

void authority_open(Authority *authority, const Table *table, const MatchSettings *settings)
{
    authority->world = must_have(world_create(table, settings));
    size_t capacity = world_snapshot_capacity(authority->world);
    authority->scratch = must_allocate(capacity, 1);
    authority->older.buffer = must_allocate(capacity, 1);
    authority->newer.buffer = must_allocate(capacity, 1);
    authority_restart(authority);
}

void authority_restart(Authority *authority)
{
    take_keyframe(authority, &authority->older);
    take_keyframe(authority, &authority->newer);
    record_hash_now(authority);
}

void authority_close(Authority *authority)
{
    free(authority->scratch);
    free(authority->older.buffer);
    free(authority->newer.buffer);
    world_free(authority->world);
}

void authority_step(Authority *authority, const TickInputs *inputs)
{
    Events events;
    authority->inputs[authority_now(authority) % PAST_TICKS] = *inputs;
    match_step(authority->world, inputs, &events);
    record_hash_now(authority);
    if (authority_now(authority) - authority->newer.tick == KEYFRAME_TICKS) {
        Keyframe reused = authority->older;
        authority->older = authority->newer;
        authority->newer = reused;
        take_keyframe(authority, &authority->newer);
    }
}

bool authority_remembers(const Authority *authority, Tick tick)
{
    Tick now = authority_now(authority);
    return now - tick <= MAX_BEHIND_TICKS && now - tick <= now - authority->older.tick;
}

Bytes authority_export(Authority *authority, Tick tick)
{
    if (tick == authority_now(authority)) {
        return world_export(authority->world, authority->scratch);
    }
    World *past = must_have(world_create(authority->world->table, &(MatchSettings){0}));
    bool is_recent = !tick_is_before(tick, authority->newer.tick);
    world_restore(past, is_recent ? authority->newer.snapshot : authority->older.snapshot);
    while (past->match->tick != tick) {
        Events events;
        match_step(past, &authority->inputs[past->match->tick % PAST_TICKS], &events);
    }
    Bytes blob = world_export(past, authority->scratch);
    world_free(past);
    return blob;
}
