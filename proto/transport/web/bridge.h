/* Brings one kind of pipe from the gateway's thread to the server's, where it is a NetTransport.
 * The two threads share only the mailboxes and the counters. */
#pragma once

#include "base/token_bucket.h"
#include "proto/transport/pipe.h"
#include "proto/transport/web/listener.h"
#include "proto/transport/web/mailbox.h"

typedef struct BridgeDef {
    const char *name;
    const NetTransport *enet;
    uint32_t max_pipes;
    int wake_server, wake_gateway; /* borrowed eventfds */
    /* Borrowed, or NULL: more mail from the server's thread, to publish at each poll. */
    Mailbox *datagrams;
    WebCounters *counters; /* borrowed */
} BridgeDef;

/* A pipe as the gateway's thread knows it. */
typedef struct GatewayPipe {
    uint32_t generation;
    TokenBucket messages;
} GatewayPipe;

typedef struct Bridge {
    /* The server's thread uses these. */
    PipeTransport pipes;
    NetTransportOps ops;
    uint32_t *generations; /* by pipe */

    BridgeDef def;
    Mailbox to_server, to_gateway;

    GatewayPipe *gateway_pipes;
} Bridge;

/* NULL without memory. */
Bridge *bridge_create(const BridgeDef *def);

/* NULL is allowed. */
void bridge_destroy(Bridge *bridge);

/* The rest is for the gateway's thread, which publishes `to_server` after using the listener. */
PipeListener bridge_listener(Bridge *bridge);

/* Gives the next MAIL_MESSAGE or MAIL_CLOSED of those taken from `to_gateway`. It skips any whose
 * pipe has been replaced since. */
bool bridge_next_command(const Bridge *bridge, ByteReader *taken, Mail *mail);
