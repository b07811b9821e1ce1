/* What to tell two programs that cannot simulate together. */
#pragma once

#include "base/text.h"

#include <inttypes.h>

typedef struct Build {
    const char *version;
    uint32_t protocol;
    uint64_t simulation_id;
} Build;

/* Fails with a message for the player that names both. */
static inline bool builds_match(Build client, Build server, Error *error)
{
    if (client.protocol == server.protocol && client.simulation_id == server.simulation_id) {
        return true;
    }
    return fail(error,
                "version mismatch: the server runs Carom %s (protocol %u, simulation %016" PRIx64
                ") and you run %s (protocol %u, simulation %016" PRIx64 "); install the same one",
                server.version, server.protocol, server.simulation_id, client.version,
                client.protocol, client.simulation_id);
}
