/* One round of the load benchmark, against either server. */
#pragma once

#include <stdint.h>

/* What passed in a round of ours, for the bare one to copy: the mean sizes of sealed messages. */
typedef struct Exchange {
    uint32_t packet_up, packet_down;
    uint32_t message_up, message_down;
    double up_per_tick; /* of a client: under 1 if their core could not keep up, so that inputs
                           shared packets */
} Exchange;

typedef struct Round {
    const char *folder; /* for its files */
    uint32_t players;
    double seconds;
    const char *transport; /* "enet", "webrtc" or "websocket"; NULL for ENet with the web off */
} Round;

/* These add up over rounds, but for the peak. */
typedef struct Usage {
    double seconds;
    double cpu_seconds, writer_seconds, gateway_seconds;
    double peak_mib;
    double packets_up, packets_down;
    double ticks, late_ticks;
    double inputs, late_inputs;
    double desyncs, rollbacks, resumes;
} Usage;

Exchange load_carom(const Round *round, Usage *usage);
void load_bare(const Round *round, Exchange exchange, Usage *usage);
