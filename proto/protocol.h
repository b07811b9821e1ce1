/* The numbers that both ends of a connection rely on. docs/protocol.md explains them. */
#pragma once

#include "base/clock.h"

enum {
    PROTOCOL_VERSION = 2,
    DEFAULT_PORT = 22766,

    MAX_MESSAGE_BYTES = 1024, /* sealed */
    MAX_TICK_PACKET_BYTES = 500,

    MAX_NAME_CHARACTERS = 24,
    NAME_SIZE = 4 * MAX_NAME_CHARACTERS + 1,
    MAX_CHAT_CHARACTERS = 160,
    CHAT_SIZE = 4 * MAX_CHAT_CHARACTERS + 1,
    MIN_ROOM_CODE = 4,
    MAX_ROOM_CODE = 12,
    ROOM_CODE_SIZE = MAX_ROOM_CODE + 1,
    MAX_PASSWORD_BYTES = 128,
    VERSION_SIZE = 24,
    MAX_LISTING = 50,

    MAX_LEAD_TICKS = 60,    /* a client predicts this far past what is confirmed, then holds */
    MAX_BEHIND_TICKS = 120, /* a client further behind gets a snapshot */
};

#define HANDSHAKE_TIMEOUT_US (5 * SECOND_US)

/* Without an authentic packet for this long, a client has lost touch and is resuming. */
#define RESUME_AFTER_US SECOND_US

/* And for this long, the connection is over. */
#define SILENCE_TIMEOUT_US (5 * SECOND_US)

/* And for this long, a player's place is given up. */
#define HOLD_PLACE_US (60 * SECOND_US)

/* A client tries to resume for this long, and a restored room waits as long for its players. */
#define AWAIT_RESTART_US (600 * SECOND_US)
