/* The sizes of what Carom's messages carry, which server and client both rely on. */
#pragma once

#include <carom/net.h>

enum {
    DEFAULT_PORT = 22766,

    MAX_NAME_CHARACTERS = 24,
    NAME_SIZE = 4 * MAX_NAME_CHARACTERS + 1,
    MAX_CHAT_CHARACTERS = 160,
    CHAT_SIZE = 4 * MAX_CHAT_CHARACTERS + 1,
    MIN_ROOM_CODE = 4,
    MAX_ROOM_CODE = 12,
    ROOM_CODE_SIZE = MAX_ROOM_CODE + 1,
    MAX_PASSWORD_BYTES = NET_PASSWORD_SIZE - 1,
    MAX_LISTING = 50,
    MAX_ANSWER_BYTES = 4 * 1024 * 1024,
    PAGE_URL_SIZE = 161,
};
