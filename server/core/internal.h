/* The server's state, for the files of its core. */
#pragma once

#include "proto/query.h"
#include "server/core/lobby.h"

struct Server {
    ServerConfig config;
    CookieKey cookie_key;
    Lobby lobby;
    Guest **guests; /* owned, by peer; NULL where there is none */
    ServerStats stats;
    int64_t now_us;
    int64_t next_tick_us;
    int64_t next_timeouts_us;
    bool is_shutting_down;
};

/* Frees a guest whose connection is over or being closed. `why` is for the log. */
void server_forget(Server *server, Guest *guest, const char *why);

/* Tells a guest that has finished its handshake why it must go, and frees it. */
void server_dismiss(Server *server, Guest *guest, Reason reason, const char *text);
