/* Has Agones place the front's booked rooms. It runs on the admin thread.
 *
 * Agones answers allocations in rounds of half a second, and never gives one server to two of a
 * round. So this makes one at a time, for all the rooms that are waiting: that keeps them packed,
 * and places up to 500 a second. */
#pragma once

#include "server/daemon/daemon.h"
#include "server/daemon/kubernetes.h"

typedef struct FleetAllocator FleetAllocator;

FleetAllocator *fleet_allocator_start(struct event_base *base, Daemon *daemon,
                                      const Kubernetes *cluster);

/* NULL is allowed. */
void fleet_allocator_free(FleetAllocator *allocator);
