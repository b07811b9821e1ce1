/* A game on one level: the calls of its NetGame, which hide whether its state is flat. */
#pragma once

#include "proto/common/input_ring.h"

/* Collects the events of one step. */
struct NetEventSink {
    uint8_t *items; /* room for `capacity` events */
    uint32_t event_size;
    uint32_t capacity; /* 0 to drop them all */
    uint32_t count;
};

/* It must stay where it is, since the game's states may point to its level. */
typedef struct Simulation {
    const GameSpec *game;          /* borrowed */
    const NetAllocator *allocator; /* borrowed */
    NetLevel level;
    Buffer level_bytes; /* the copy that `level` points to */
    uint64_t level_hash;
} Simulation;

/* Checks the level's limits, and copies it. Zeros, or one that failed, may be released. */
bool simulation_init(Simulation *simulation, const GameSpec *game, const NetAllocator *allocator,
                     const NetLevel *level, NetFailure *failure);
void simulation_release(Simulation *simulation);

/* A state for the start of the level, or NULL without memory. */
void *simulation_create_state(const Simulation *simulation, NetFailure *failure);

/* A state as a NetStart describes it, or NULL. */
void *simulation_start_state(const Simulation *simulation, const NetStart *start,
                             NetFailure *failure);

/* NULL is allowed. */
void simulation_destroy_state(const Simulation *simulation, void *state);

/* Replaces the buffer's contents with the saved state. */
bool simulation_save(const Simulation *simulation, const void *state, Buffer *buffer,
                     NetFailure *failure);

/* The saved state, with no copy if it is flat. The bytes last until the state or `scratch` change.
 */
bool simulation_peek(const Simulation *simulation, const void *state, Buffer *scratch, Bytes *saved,
                     NetFailure *failure);

void simulation_load(const Simulation *simulation, void *state, Bytes saved);

/* Checks saved bytes from outside, which must be aligned. It may overwrite the state `scratch`. */
bool simulation_validate(const Simulation *simulation, void *scratch, Bytes saved,
                         NetFailure *failure);

/* The step that a row of an InputRing stands for, with no sink. It points into the row. */
NetStep simulation_describe_step(const Simulation *simulation, NetTick tick, const uint8_t *row,
                                 NetPresence before);

/* Steps the state with a row of an InputRing, and updates `presence`. `events` may be NULL. */
void simulation_step(const Simulation *simulation, void *state, NetTick tick, const uint8_t *row,
                     NetPresence *presence, NetEventSink *events);

/* False without memory. Release its `items` with the allocator. */
bool event_sink_init(NetEventSink *sink, const GameSpec *game, const NetAllocator *allocator);

/* What NetGame.save wrote, as a number. Its low 32 bits are what server and client compare. */
uint64_t saved_state_hash(Bytes saved);

static inline bool simulation_is_flat(const Simulation *simulation)
{
    return simulation->game->def.save == NULL;
}

static inline bool slot_is_in(uint32_t slots, uint32_t slot)
{
    return (slots >> slot & 1) != 0;
}

/* Whether it names only slots below `slot_count`, and nobody who is away without a slot. */
static inline bool presence_is_valid(NetPresence presence, uint32_t slot_count)
{
    return (uint64_t)presence.occupied >> slot_count == 0 &&
           (presence.away & ~presence.occupied) == 0;
}
