/* Faults, picked by a seed and dealt to a running simulation. */
#pragma once

#include "tests/sim/sim.h"

typedef enum Fault {
    FAULT_NEW_ROUTE, /* other delays each way, jitter that reorders, loss and duplicates */
    FAULT_BURST,
    FAULT_SPIKE,
    FAULT_OUTAGE,      /* one way or both */
    FAULT_NEW_ADDRESS, /* which a browser may notice, and then ends its pipes */
    FAULT_FREEZE,
    FAULT_RESTART,
    FAULT_JOIN,
    FAULT_LEAVE,
    FAULT_KILL,
    FAULT_DESYNC,
    FAULT_STALL,          /* of the server */
    FAULT_SERVER_RESTART, /* or crash */
    FAULT_NARROW_LINK,    /* until the next new route */
    FAULT_LINK_STALL,     /* everything waits in the link's queue */
    FAULT_COMMANDS,       /* a few of the lobby's at once, from any members */
    FAULT_PAUSE,          /* that all ask for */
    FAULT_IDLING,         /* begins or ends */
    FAULT_COUNT,
} Fault;

extern const char *const fault_names[FAULT_COUNT];

/* What the clients of a simulation did and suffered. */
typedef struct Tally {
    uint64_t faults[FAULT_COUNT];
    uint64_t hashes_checked, touches, rollbacks, repairs, resumes;
    uint64_t hashes_checked_by_pipe[PIPE_KIND_COUNT];
    uint64_t outcomes[OUTCOME_ABANDONED + 1]; /* of the results */
} Tally;

/* A player's usual routes, and the end of their present trouble. */
typedef struct Victim {
    Player *player;
    NetConditions up, down;
    int64_t relief_us; /* 0 with none */
} Victim;

typedef struct Chaos {
    Sim *sim;
    Tally *tally;
    uint32_t random;
    Join options;
    uint32_t faults; /* a bit for each kind that this run has */
    float faults_per_second;
    float longest_rtt_ms;
    Victim victims[MAX_SIM_PLAYERS];
    uint32_t victim_count;
    int64_t server_relief_us;
} Chaos;

/* Picks the table, the players and the kinds of fault. The pointers are borrowed. */
void chaos_start(Chaos *chaos, Sim *sim, Tally *tally);

void chaos_run(Chaos *chaos, double seconds);

/* Ends every fault, starts no more, and gives everyone these conditions. */
void chaos_lift(Chaos *chaos, const NetConditions *conditions);

/* Everyone says goodbye, and is removed. */
void chaos_end(Chaos *chaos);
