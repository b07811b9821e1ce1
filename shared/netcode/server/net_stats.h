/* Measures a player's link, for everyone in the room to see. */
#pragma once

#include "proto/secure/secure_channel.h"

/* A share of recent things, in which older ones count for less. */
typedef struct Share {
    float bad, all;
} Share;

typedef struct Loss {
    Reception counted; /* so far */
    Share share;
} Loss;

/* Zero is a fresh start. */
typedef struct LinkGauge {
    Loss up, down;
    Share late_inputs;
    int64_t trips_us, trip_count; /* since the last reading */
} LinkGauge;

void link_gauge_count_input(LinkGauge *gauge, bool was_late);

/* What the client says of the way down. It could lie only about its own link. */
void link_gauge_count_reception(LinkGauge *gauge, Reception reception);

/* From sending a tick to hearing that it arrived, which the client says with its next input. */
void link_gauge_count_trip(LinkGauge *gauge, int64_t trip_us);

/* Read it once a second. */
LinkQuality link_gauge_read(LinkGauge *gauge, const Channel *channel, uint32_t rtt_ms);
