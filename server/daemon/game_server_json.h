/* Reads Agones' GameServer resource, and names the labels that a front chooses servers by. */
#pragma once

#include "server/fleet/directory.h"

#include <jansson.h>

/* A game server sets the first two through its sidecar. The Fleet's `allocationOverflow` sets the
 * third. */
#define LABEL_KEY "agones.dev/sdk-key"
#define LABEL_DRAINING "agones.dev/sdk-draining"
#define LABEL_OUTDATED "carom/outdated"

/* False for one that has yet to publish its key. The name is set even then, unless it is no name.
 */
bool game_server_json_read(const json_t *resource, ServerListing *listing);
