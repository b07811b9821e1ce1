/* Moves a fleet to its new game servers: new rooms go to those, and the old ones are drained as
 * there is room for their people. */
#pragma once

#include "server/fleet/directory.h"

/* Visits the servers that a new room may go to, and returns how many. Outdated ones do only while
 * there is no other. `visit` may be NULL. */
uint32_t upgrade_each_candidate(const Directory *directory, int64_t now_us,
                                void (*visit)(void *context, const GameServer *server),
                                void *context);

/* Has one more old server drain, if the new ones have space for its rooms. */
void upgrade_drain_next(Directory *directory, int64_t now_us);
