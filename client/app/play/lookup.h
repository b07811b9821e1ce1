/* Finds a host's address on a thread of its own, since that can take seconds. */
#pragma once

#include "proto/carom/invite.h"

typedef struct Lookup Lookup;

typedef enum LookupState { LOOKUP_WAITING, LOOKUP_FOUND, LOOKUP_FAILED } LookupState;

Lookup *lookup_start(const char *name);

/* Sets the host if it is found, or else perhaps the error. */
LookupState lookup_poll(Lookup *lookup, uint32_t *host, Error *error);

/* Never waits. */
void lookup_free(Lookup *lookup);
