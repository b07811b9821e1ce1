/* A game server follows its front's orders, each once and in order. */
#pragma once

#include "server/fleet/outbox.h"
#include "server/lobby/server.h"

/* Zeros have followed none. */
typedef struct OrderLog {
    uint64_t front_run;
    uint64_t last_order;
} OrderLog;

/* `front_run` is from the state of the reply that has the order. */
void fleet_order_follow(OrderLog *log, uint64_t front_run, const FleetOrder *order, Server *server,
                        Outbox *outbox);
