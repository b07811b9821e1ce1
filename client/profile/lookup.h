/* Finds the way to a server, which can take seconds. The desktop resolves its name on a thread, and
 * the page waits for the browser to open a connection to it. */
#pragma once

#include "proto/carom/invite.h"

typedef struct Lookup Lookup;

typedef enum LookupState { LOOKUP_WAITING, LOOKUP_FOUND, LOOKUP_FAILED } LookupState;

Lookup *lookup_start(const char *name, uint16_t port);

/* Sets `addresses` on LOOKUP_FOUND, and `error` on LOOKUP_FAILED. */
LookupState lookup_poll(Lookup *lookup, NetAddressList *addresses, Error *error);

/* Does not block, even if the lookup is still running. */
void lookup_free(Lookup *lookup);
