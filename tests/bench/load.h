/* One round of the load benchmark, against either server. */
#pragma once

#include <carom/net.h>

typedef struct Flow {
    uint64_t count, bytes; /* of sealed packets */
} Flow;

static inline void flow_add(Flow *flow, size_t bytes)
{
    *flow = (Flow){flow->count + 1, flow->bytes + bytes};
}

/* What passed in a round of ours, which the bare servers copy. The arrays are by NetChannel. */
typedef struct Traffic {
    Flow up[NET_CHANNEL_UNRELIABLE + 1], down[NET_CHANNEL_UNRELIABLE + 1];
} Traffic;

typedef struct Round {
    const char *folder; /* for its files */
    uint32_t players;
    double seconds;
    /* "enet", "webrtc" or "websocket", with every client a real one; or NULL for ENet with the web
     * off, and most clients light. */
    const char *transport;
} Round;

/* These add up over rounds, but for the peak. */
typedef struct Usage {
    double seconds;
    double cpu_seconds;                                   /* of the whole process */
    double tick_seconds, writer_seconds, gateway_seconds; /* of its threads */
    double peak_mib;
    double packets_up, packets_down;
    double ticks, late_ticks;
    double inputs, late_inputs;
    double desyncs, rollbacks, resumes;
} Usage;

Traffic load_carom(const Round *round, Usage *usage);
void load_bare(const Round *round, const char *program, const Traffic *traffic, Usage *usage);
