/* The server's state, for the files of its core. */
#pragma once

#include "proto/query.h"
#include "server/lobby/matchmaking.h"

enum { HABIT_SLOTS = 8192 };

/* What an address has used of its allowances. */
typedef struct Habits {
    TokenBucket joins, wrong_passwords;
} Habits;

struct Server {
    ServerConfig config;
    CookieKey cookie_key;
    Lobby lobby;
    Guest **guests; /* owned, by peer; NULL where there is none */
    Habits habits[HABIT_SLOTS];
    uint64_t connections;
    ServerStats stats;
    int64_t now_us;
    int64_t next_tick_us;
    int64_t next_timeouts_us;
    uint32_t run; /* as in a Welcome */
    bool is_draining;
    bool is_shutting_down;
};
