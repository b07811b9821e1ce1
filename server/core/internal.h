/* The server's state, for the files of its core. */
#pragma once

#include "proto/query.h"
#include "server/core/lobby.h"

struct Server {
    ServerConfig config;
    CookieKey cookie_key;
    Lobby lobby;
    Guest **guests; /* owned, by peer; NULL where there is none */
    uint64_t connections;
    ServerStats stats;
    int64_t now_us;
    int64_t next_tick_us;
    int64_t next_timeouts_us;
    uint32_t run; /* as in a Welcome */
    bool is_draining;
    bool is_shutting_down;
};
