/* Measures the quality of a player's connection, for everyone in the room to see. */
#pragma once

#include "proto/wire.h"

/* A share of recent things, in which older ones count for less. */
typedef struct DecayingShare {
    float bad, all;
} DecayingShare;

/* Of the unreliable packets in one direction. */
typedef struct PacketLoss {
    WireReception counted; /* so far */
    DecayingShare share;
} PacketLoss;

/* Zeros are a fresh start. */
typedef struct NetStats {
    PacketLoss up, down;
    DecayingShare late_inputs;
    int64_t round_trips_us, round_trip_count; /* since the last reading */
} NetStats;

void stats_count_input(NetStats *stats, bool was_late);

/* What the client says has reached it. It could lie only about its own connection. */
void stats_count_reception(NetStats *stats, WireReception reception);

/* The time from sending a tick to getting its acknowledgement. */
void stats_count_round_trip(NetStats *stats, int64_t round_trip_us);

/* Call this once a second, since each call ages the counts. */
NetQuality stats_read_quality(NetStats *stats, const SecureChannel *channel);
