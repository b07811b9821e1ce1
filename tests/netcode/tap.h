/* Shows a test each packet that a transport sends. */
#pragma once

#include "base/bytes.h"

#include <carom/net.h>

/* Called after the packet has been sent. What it sends itself is not shown to it. */
typedef void TapFunction(void *context, NetPeer peer, NetChannel channel, Bytes packet);

typedef struct Tap {
    NetTransportOps ops; /* first, so that the transport's pointer to it leads to the tap */
    const NetTransportOps *inner;
    TapFunction *function;
    void *context;
} Tap;

/* The tap must outlive the transport. */
void tap_attach(Tap *tap, NetTransport *transport, TapFunction *function, void *context);
