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
typedef struct Embedded {
    Link *link;
    Server *server;
    Archive *archive;   /* NULL if the profile's cannot be used */
    SDL_Thread *thread; /* of a host */
    atomic_bool is_closing, is_closed;
} Embedded;

/* Both point the wishes at it. This one is on loopback, only they know its password, and it runs
 * only when it is updated. */
bool embedded_start_private(Embedded *embedded, const Catalog *catalog, const Profile *profile,
                            JoinOptions *options, int64_t now_us, Error *error);

/* This one is open to all, and runs on a thread of its own. */
bool embedded_start_host(Embedded *embedded, const Catalog *catalog, const Profile *profile,
                         Address address, JoinOptions *options, Error *error);

void embedded_update(Embedded *embedded, int64_t now_us);

/* Has a host say goodbye to its guests, and returns whether it has. */
bool embedded_close(Embedded *embedded);

void embedded_stop(Embedded *embedded);

/* The profile's results and high scores. NULL on failure. */
Records *embedded_open_records(const Profile *profile, Error *error);
