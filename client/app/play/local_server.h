/* Runs the real server inside the game, so that offline play and hosting use the same code as
 * online play. */
#pragma once

#include "base/clock.h"
#include "client/profile/join_options.h"
#include "client/profile/profile.h"
#include "server/storage/archive.h"

#include <SDL.h>
#include <stdatomic.h>

/* If the port to host on is taken, the following ports are tried, up to this many in all. */
enum { HOST_PORTS = 4 };

/* A zeroed LocalServer is safe to stop. It must not move once it has started. */
typedef struct LocalServer {
    NetSim *offline_network; /* NULL when hosting */
    NetTransport *transport;
    Server *server;
    Archive *archive;   /* NULL if the score database cannot be opened */
    SDL_Thread *thread; /* NULL unless hosting */
    atomic_bool is_closing, is_closed;
} LocalServer;

/* Starts a server for offline play, and sets `options` to join it. It is on a network in memory,
 * with no socket, and runs only within local_server_update. */
bool local_server_start_private(LocalServer *local_server, const Catalog *catalog,
                                const Profile *profile, JoinOptions *options, int64_t now_us,
                                Error *error);

/* Starts a server that anyone may join, on its own thread, and sets `options` to join it. */
bool local_server_start_host(LocalServer *local_server, const Catalog *catalog,
                             const Profile *profile, NetAddress address, JoinOptions *options,
                             Error *error);

void local_server_update(LocalServer *local_server, int64_t now_us);

/* Tells a hosted server to disconnect its clients, without blocking. Returns true once it has
 * finished, and at once for a private server. */
bool local_server_shut_down(LocalServer *local_server);

void local_server_stop(LocalServer *local_server);

/* Opens the profile's results and high scores. NULL on failure. */
Records *local_server_open_records(const Profile *profile, Error *error);
