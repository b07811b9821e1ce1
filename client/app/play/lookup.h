/* Resolves a host name on its own thread, since that can take seconds. */
#pragma once

#include "proto/carom/invite.h"

typedef struct Lookup Lookup;

typedef enum LookupState { LOOKUP_WAITING, LOOKUP_FOUND, LOOKUP_FAILED } LookupState;

Lookup *lookup_start(const char *name, uint16_t port);

/* Sets `address` on LOOKUP_FOUND, and `error` on LOOKUP_FAILED. */
LookupState lookup_poll(Lookup *lookup, NetAddress *address, Error *error);

/* Does not block, even if the lookup is still running. */
void lookup_free(Lookup *lookup);
