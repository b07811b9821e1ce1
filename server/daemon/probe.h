/* Queries a server once, from a socket of its own. */
#pragma once

#include "proto/carom/invite.h"
#include "proto/query.h"

typedef struct Probe {
    Query query;
    bool answered;
    ServerInfo info;
    int64_t rtt_us;
} Probe;

/* Sends the query, and waits a few seconds at most for the answer. */
bool probe_server(const Invite *invite, Probe *probe, Error *error);
