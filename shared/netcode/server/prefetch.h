/* With hundreds of rooms, little of one is still in the cache from its last tick, and waiting for
 * memory would take longer than the work. So what is about to be used is fetched ahead, one link
 * of each chain of pointers at a time. */
#pragma once

#include "netcode/server/internal.h"

/* Call it before each room's tick. It fetches for the rooms that follow. */
void prefetch_rooms_after(const NetRoom *room);

/* Fetches all that a tick packet on each of these connections will touch. */
void prefetch_for_packets(ServerConnection *const *connections, uint32_t count);
