/* Runs the state ahead of the server on predicted inputs, keeps its recent ticks, and goes back to
 * the first prediction that turns out wrong.
 *
 * A function that returns false could not save the state, and has filled in `failure`. */
#pragma once

#include "netcode/client/input_history.h"
#include "netcode/simulation.h"

/* A tick that has been simulated. */
typedef struct TickRecord {
    uint64_t revision; /* new each time that the tick is simulated */
    NetPresence presence;
    Buffer events;            /* of the step that led to it */
    bool are_events_reported; /* all of them, since the tick was last simulated */
    Buffer saved;             /* with no data, unless the state at this tick is kept */
} TickRecord;

/* A state for looking at the past. */
typedef struct PastState {
    void *state;
    NetTick tick;
    uint64_t revision; /* of that tick, when the state was made; 0 if it holds none */
} PastState;

/* Zeros may be released. */
typedef struct Rollback {
    const Simulation *simulation;
    NetFailure *failure;
    void *state; /* at `now` */
    NetTick now;
    NetTick confirmed;     /* every step before this was taken with the server's inputs */
    NetTick oldest;        /* whose state can be had; that state is always kept */
    NetTick oldest_record; /* whose events are known */
    uint64_t revisions;
    InputRing inputs;    /* with which each step was taken */
    TickRecord *records; /* a ring as long as `inputs` */
    Buffer *spare;       /* a stack of the buffers of states that are no longer kept */
    uint32_t spare_count;
    NetEventSink events;
    PastState past[2];
    uint32_t newer_past; /* the index of the one that was asked for last */
} Rollback;

/* The pointers are borrowed. It has no tick until rollback_restart. */
bool rollback_init(Rollback *rollback, const Simulation *simulation, NetFailure *failure);
void rollback_release(Rollback *rollback);

/* Forgets every state, and makes these bytes, which are valid, the confirmed state. */
bool rollback_restart(Rollback *rollback, NetTick tick, NetPresence presence, Bytes saved);

/* Puts this state in place of a kept one that is confirmed, and forgets the ticks after it. */
bool rollback_rewrite(Rollback *rollback, NetTick tick, const void *state);

/* Simulates the tick `now`. */
bool rollback_advance(Rollback *rollback, const InputHistory *history);

/* Simulates again from the first prediction that the history now contradicts, up to `now`, and
 * gives the number of those ticks. */
bool rollback_correct(Rollback *rollback, const InputHistory *history, uint32_t *depth);

/* Stops keeping the states that neither this tick nor a rollback needs. */
void rollback_trim(Rollback *rollback, NetTick needed);

/* The nearest tick from `oldest` to `now`. */
NetTick rollback_nearest(const Rollback *rollback, NetTick tick);

/* For a tick from `oldest_record` to `now`, or else NULL. */
const TickRecord *rollback_record(const Rollback *rollback, NetTick tick);

/* The state at a tick from `oldest` to `now`. The last two results stay valid until a step. */
const void *rollback_state_at(Rollback *rollback, NetTick tick);

/* A state that the caller may overwrite. It takes the place of a result of rollback_state_at. */
void *rollback_scratch(Rollback *rollback);

/* Sets `are_events_reported` for a tick that has a record. */
void rollback_mark_reported(Rollback *rollback, NetTick tick);

/* The events of the step that led to a tick; none for a tick with no record. */
NetEventList rollback_events(const Rollback *rollback, NetTick tick);
