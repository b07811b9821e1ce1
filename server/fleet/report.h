/* Reads a game server's report, once its envelope has been opened. */
#pragma once

#include "server/fleet/census.h"

enum {
    MAX_REPORTED_REPLAY_BYTES = 4 * 1024 * 1024, /* about two hours' */
    MAX_REPORT_BYTES = 2 * MAX_REPORTED_REPLAY_BYTES,
};

/* What these are given has been checked, and its texts have been cleaned. */
typedef struct ReportListener {
    void *context;
    void (*result)(void *context, const ResultReport *result, Bytes replay);
    void (*audit)(void *context, const AuditEntry *entry);
    void (*sanction)(void *context, const SanctionRequest *request);
} ReportListener;

/* Reads the message that every report starts with. */
bool report_read_state(ByteReader *report, ServerState *state);

/* Reads the rest into an empty census, which the caller clears even on failure. It passes over the
 * events up to `last_event`, which it advances. */
bool report_read_rest(ByteReader *report, const ReportListener *listener, uint64_t *last_event,
                      Census *census);
