/* A server that completes the handshake of one real client, and then sends it what a script says.
 *
 * Each step of a script is a byte, which is a MockStepKind, and then a part. */
#pragma once

#include "client/online/client.h"

typedef enum MockStepKind {
    MOCK_RELIABLE,     /* a WireToClient */
    MOCK_UNRELIABLE,   /* a tick packet */
    MOCK_LONG_MESSAGE, /* a byte for the WireContent, and the bytes to send in fragments */
    /* Sends a header and the first block. The step's part holds three others: fields that override
     * the header's, the coded inputs, and the level. Then come a u16 count of zeros to add to the
     * level, so that a short input can fill several blocks, and the state. */
    MOCK_SNAPSHOT,
    MOCK_NEXT_BLOCK,
    MOCK_WAIT, /* as many ticks as its first byte says */
    MOCK_DISCONNECT,
    MOCK_STEP_KIND_COUNT,
} MockStepKind;

/* Returns the client's last status, whose table has been freed and is NULL. */
ClientStatus mock_server_run(ByteReader steps);
