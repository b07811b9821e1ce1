/* Keeps the front's directory up with the Fleet's GameServers: it lists them, and then watches for
 * changes from the list's version on. It runs on the admin thread. */
#pragma once

#include "server/daemon/daemon.h"
#include "server/daemon/kubernetes.h"

typedef struct FleetWatch FleetWatch;

FleetWatch *fleet_watch_start(struct event_base *base, Daemon *daemon, const Kubernetes *cluster);

/* NULL is allowed. */
void fleet_watch_free(FleetWatch *watch);
