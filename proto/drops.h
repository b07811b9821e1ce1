/* Counts of what arrived and was thrown away, by cause. */
#pragma once

#include "proto/secure/secure_channel.h"

typedef struct Drops {
    uint64_t junk;          /* belongs to no connection and is no query */
    uint64_t bad_cookies;   /* connects without a good one */
    uint64_t forged;        /* failed authentication, in the handshake or after it */
    uint64_t replayed;      /* authentic, but seen before or too old to tell */
    uint64_t malformed;     /* authentic, but not a packet or not allowed now */
    uint64_t out_of_window; /* about ticks too far in the past or the future */
    uint64_t over_rate;
} Drops;

/* Unseals a message, or counts why not. */
static inline bool unseal_or_count(Channel *channel, Lane lane, Bytes sealed, ByteWriter *plain,
                                   Drops *drops)
{
    Unsealed result = channel_unseal(channel, lane, sealed, plain);
    drops->forged += result == UNSEALED_FORGED;
    drops->replayed += result == UNSEALED_REPLAYED;
    return result == UNSEALED_OK;
}

static inline uint64_t drops_total(const Drops *drops)
{
    return drops->junk + drops->bad_cookies + drops->forged + drops->replayed + drops->malformed +
           drops->out_of_window + drops->over_rate;
}
