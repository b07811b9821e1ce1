/* One cell of the netcode benchmark: autopilots in every seat of a mode, on one kind of link. */
#pragma once

#include "game/mode.h"
#include "proto/transport/net_conditions.h"

/* Ours; plain rollback, which draws the predicted present; and that with an input delay. */
typedef enum Netcode { NETCODE_CAROM, NETCODE_PLAIN, NETCODE_DELAYED, NETCODE_COUNT } Netcode;

enum { PLAIN_DELAY_TICKS = 3 };

typedef struct Scenario {
    const Mode *mode;
    NetConditions conditions;
    uint32_t seeds; /* a match for each, from 1 */
    double seconds; /* of each */
} Scenario;

/* Over all the players. */
typedef struct Figures {
    uint64_t rival_plays, phantoms, withdrawn_scores, desyncs;
    double jump_px; /* 99th percentile of how much farther a ball moved in a frame than its speed
                       explains */
    double worst_jump_px;
    uint64_t wall_crossings;  /* frames with a wall between a ball and where it last was */
    double slowest, fastest;  /* 1st and 99th percentile of the rate of a moving ball's time */
    double off_speed_percent; /* of those frames, with a rate under a half or over double */
    double late_percent;
    double lead_ticks;
    double rollback_ticks; /* the mean of those that happened */
    double up_kbps, down_kbps;
} Figures;

Figures netcode_run(const Scenario *scenario, Netcode netcode);

static inline double phantoms_per_100(const Figures *figures)
{
    return figures->rival_plays > 0 ? 100 * (double)figures->phantoms / (double)figures->rival_plays
                                    : 0;
}

/* A scenario's figures with each netcode, from the same seeds. */
typedef struct Comparison {
    Scenario scenario;
    Figures figures[NETCODE_COUNT];
} Comparison;
