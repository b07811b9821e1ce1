/* Keeps the evidence of a desync until the server's state comes to compare it with. */
#pragma once

#include "netcode/client/rollback.h"

/* Zeros are no desync. */
typedef struct Desync {
    bool is_open;
    Buffer own_state; /* saved; with no data if there was no memory for it */
    NetDesync report;
} Desync;

/* The kept state at this tick does not have the server's hash. */
void desync_open(Desync *desync, const Rollback *rollback, NetTick tick, uint32_t server_hash);

/* Completes the report, if the rollback has just been restarted at the tick that differed, and ends
 * the desync. */
void desync_close(Desync *desync, Rollback *rollback);
