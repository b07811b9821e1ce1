/* The last ten seconds of the connection's statistics, and a grading of each player's link. */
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

/* A zeroed NetHistory is empty. */
typedef struct NetHistory {
    float samples[NET_SAMPLES][NET_METRIC_COUNT];
    uint32_t count; /* of all the samples ever taken */
    int64_t next_us;
    NetClientStats stats; /* as they were at the last sample */
} NetHistory;

void net_history_update(NetHistory *history, const ClientStatus *status, int64_t now_us);

/* The sample of this age, where 0 is the newest. */
float net_history_at(const NetHistory *history, NetMetric metric, uint32_t age);

/* The mean over two recent seconds. It changes only once a second, so that it can be read. */
float net_history_mean(const NetHistory *history, NetMetric metric);

typedef enum LinkGrade { LINK_GOOD, LINK_FAIR, LINK_BAD } LinkGrade;

LinkGrade link_grade(const NetQuality *link);

/* Writes a sentence about whose link is the worst. Returns false if every link is good. */
bool net_diagnose(const ClientStatus *status, char *out, size_t size);
