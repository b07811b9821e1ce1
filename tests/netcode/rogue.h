/* A client that connects properly, and then sends whatever a test tells it to. */
#pragma once

#include "netcode/client/connect.h"

typedef struct Rogue {
    ClientContext context;
    ConnectAttempt attempt;
    bool ignores_handshake; /* it never reads the server's half */
    uint8_t stream;         /* that its inputs are for; at first the connection's first */
} Rogue;

/* The rogue must not move afterwards. The definition's transport is the caller's to destroy. */
void rogue_start(Rogue *rogue, const NetClientDef *def, int64_t now_us);

/* Takes the connection as far as the end of the handshake, and ignores all that comes later. */
void rogue_update(Rogue *rogue, int64_t now_us);

/* These need the stage CONNECT_DONE. */
void rogue_send(Rogue *rogue, NetChannel channel, Bytes plain);
void rogue_send_game_message(Rogue *rogue, Bytes message);

/* Sends `count` copies of one input, for the ticks from `first` on. */
void rogue_send_inputs(Rogue *rogue, NetTick first, uint32_t count, const void *input);
