/* Runs the real server inside the game, so that offline play and hosting use the same code as
 * online play. */
#pragma once

#include "base/clock.h"
#include "client/app/play/score_store.h"
#include "client/profile/join_options.h"

/* A zeroed LocalServer is safe to stop. It must not move once it has started. */
typedef struct LocalServer {
    NetSim *offline_network; /* NULL unless it is for offline play */
    NetTransport *transport; /* owned */
    Server *server;
    ScoreStore *scores; /* NULL if they cannot be kept */
} LocalServer;

/* Starts a server on `local_server->transport`, and sets `options` to join it. */
void local_server_start(LocalServer *local_server, ServerConfig *config, const Profile *profile,
                        JoinOptions *options, int64_t now_us);

/* The same for offline play, on a network in memory with no socket. */
void local_server_start_offline(LocalServer *local_server, const Catalog *catalog,
                                const Profile *profile, JoinOptions *options, int64_t now_us);

/* Returns the time at which the next update is due. */
int64_t local_server_update(LocalServer *local_server, int64_t now_us);

void local_server_stop(LocalServer *local_server);
