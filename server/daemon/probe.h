/* Queries a server once, from a socket of its own. */
#pragma once

#include "proto/carom/invite.h"

typedef struct Probe {
    NetServerInfo info;
    int64_t rtt_us;
} Probe;

/* Sends the query, and waits a few seconds at most for the answer. */
bool probe_server(const Invite *invite, Probe *probe, Error *error);
