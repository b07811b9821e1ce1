/* Compares what the renderer was given with what turned out to be true, and counts the differences.
 * It is for bots, tests and benchmarks; nothing that a player sees depends on it. */
#pragma once

#include "client/present/frame.h"
#include "client/present/view_history.h"

enum { MAX_SIGHTINGS = 512 };

typedef struct MispredictionStats {
    uint64_t rival_plays;      /* balls that a remote player hit, launched or let in */
    uint64_t phantoms;         /* their hits and misses that were drawn and then undone */
    uint64_t withdrawn_scores; /* shown and then taken back */
} MispredictionStats;

/* What a frame said of a ball: that by this tick it had been hit so often, and last by whom. */
typedef struct DrawnOutcome {
    Tick tick;
    uint32_t id;
    uint16_t hits;
    uint8_t owner;
    uint8_t ball;
} DrawnOutcome;

/* For one run of a client's ticks. Set the first two members, and the rest to zeros. */
typedef struct MispredictionMeter {
    MispredictionStats *stats;
    const Table *table;
    bool has_begun;
    Scoreboard shown;
    Tick counted; /* the rivals' plays are counted up to here */
    DrawnOutcome pending[MAX_SIGHTINGS];
    uint32_t pending_count;
    DrawnOutcome latest[MAX_BALLS];
    DrawnOutcome last_phantom[MAX_BALLS]; /* which many frames will have shown */
} MispredictionMeter;

/* For each frame, with the history that it has just been made from. */
void misprediction_meter_add(MispredictionMeter *meter, const Frame *frame, ViewHistory *history);
