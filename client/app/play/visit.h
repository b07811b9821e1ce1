/* One stay on a server, from looking up its name to the goodbye. Nothing in it waits. */
#pragma once

#include "client/app/play/lookup.h"
#include "client/setup/connection.h"

/* Zero may be closed. It must not move once it has started. */
typedef struct Visit {
    Wishes wishes; /* a password may be put in before a retry */
    ConnectionDef def;
    Lookup *lookup;
    Connection *connection;
    ClientStatus unconnected; /* its status while there is no connection */
    uint32_t tries;
} Visit;

/* Of the definition it fills in the wishes, the name, the server and the seed. */
void visit_start(Visit *visit, const ConnectionDef *def, const Wishes *wishes);

/* Starts again, perhaps accepting the changed key that it met. */
void visit_retry(Visit *visit, bool trusts_new_key);

void visit_update(Visit *visit, int64_t now_us);

/* Go on updating it until it is over, for the server to hear. */
void visit_leave(Visit *visit);
bool visit_is_over(const Visit *visit);
void visit_close(Visit *visit);

const ClientStatus *visit_status(const Visit *visit);

static inline bool visit_has_failed(const Visit *visit)
{
    return visit_status(visit)->failure != FAILURE_NONE;
}
