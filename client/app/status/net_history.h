/* How the connection has been in the last ten seconds, and how good a link is. */
#pragma once

#include "client/online/client.h"

enum { NET_SAMPLES = 50, BAD_RTT_MS = 250, BAD_LOSS_PERCENT = 15 };

typedef enum NetMetric {
    NET_ROUND_TRIP,
    NET_LOSS, /* of the server's packets, in percent */
    NET_LEAD,
    NET_ROLLBACK,
    NET_REPAIRS,
    NET_METRIC_COUNT,
} NetMetric;

/* Zero is empty. */
typedef struct NetHistory {
    float samples[NET_SAMPLES][NET_METRIC_COUNT];
    uint32_t count; /* ever taken */
    int64_t next_us;
    ClientStats stats; /* at the last one */
    Reception reception;
} NetHistory;

void net_history_update(NetHistory *history, const ClientStatus *status, int64_t now_us);

/* Age 0 is the newest. */
float net_history_at(const NetHistory *history, NetMetric metric, uint32_t age);

/* Over a recent two seconds, which move on only once a second so that the figure can be read. */
float net_history_mean(const NetHistory *history, NetMetric metric);

typedef enum LinkGrade { LINK_GOOD, LINK_FAIR, LINK_BAD } LinkGrade;

LinkGrade link_grade(const LinkQuality *link);

/* Says whose link is at fault. Returns whether anyone's is. */
bool net_diagnose(const ClientStatus *status, char *out, size_t size);
