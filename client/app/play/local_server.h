/* The real server inside the game, so that offline play and hosting are the same code as online. */
#pragma once

#include "client/profile/join_options.h"
#include "client/profile/profile.h"
#include "server/storage/archive.h"

#include <SDL.h>
#include <stdatomic.h>

/* A host whose port is taken tries those after it, up to this many in all. */
enum { HOST_PORTS = 4 };

/* Zero may be stopped. It must not move once it has started. */
typedef struct LocalServer {
    Link *link;
    Server *server;
    Archive *archive;   /* NULL if the profile's cannot be used */
    SDL_Thread *thread; /* of a host */
    atomic_bool is_closing, is_closed;
} LocalServer;

/* Both point the wishes at it. This one is on loopback, only they know its password, and it runs
 * only when it is updated. */
bool local_server_start_private(LocalServer *local_server, const Catalog *catalog,
                                const Profile *profile, JoinOptions *options, int64_t now_us,
                                Error *error);

/* This one is open to all, and runs on a thread of its own. */
bool local_server_start_host(LocalServer *local_server, const Catalog *catalog,
                             const Profile *profile, Address address, JoinOptions *options,
                             Error *error);

void local_server_update(LocalServer *local_server, int64_t now_us);

/* Has a host say goodbye to its guests, and returns whether it has. */
bool local_server_shut_down(LocalServer *local_server);

void local_server_stop(LocalServer *local_server);

/* The profile's results and high scores. NULL on failure. */
Records *local_server_open_records(const Profile *profile, Error *error);
