/* What a client knows of its connection and its room. */
#pragma once

#include "base/text.h"
#include "game/table.h"
#include "proto/carom/messages.h"

/* Texts from the server have been cleaned. */
typedef struct ClientStatus {
    NetPhase phase;
    NetError failure; /* why it ended; NET_OK if it left, or has the list that it asked for */
    Error error;
    bool awaits_restart; /* it is resuming because the server said that it was stopping */
    char server_name[NAME_SIZE];
    uint32_t rtt_ms;

    /* Once it has been running: */
    const Table *table; /* it may change with a resume */
    Welcome room;
    Roster roster;
    NetQuality qualities[MAX_SEATS]; /* zeros for a seat that has not been measured */
    uint32_t seat;                   /* or NO_SEAT */
    bool lost_place;      /* the last resume came too late, and it was admitted as a newcomer */
    bool is_result_saved; /* of the present match */
    uint32_t saved_match_number;
    uint64_t touches; /* confirmed hits from the client's own seat */
    NetClientStats stats;
} ClientStatus;

static inline double stats_mean_lead(const NetClientStats *stats)
{
    return stats->inputs_sent > 0 ? (double)stats->lead_ticks / (double)stats->inputs_sent : 0;
}
