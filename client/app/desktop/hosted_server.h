/* The server of a hosted game. It runs on its own thread, serves the page, and has one room, whose
 * code cannot be guessed. */
#pragma once

#include "client/app/config/settings.h"
#include "client/app/play/host.h"
#include "client/profile/join_options.h"
#include "client/profile/profile.h"
#include "tables/catalog.h"

/* If the port to host on is taken, the following ports are tried, up to this many in all. */
enum { HOST_PORTS = 4 };

/* Sets `options` to open its room. The catalog and the profile are borrowed. NULL on failure. */
Host *hosted_server_start(const Catalog *catalog, const Profile *profile,
                          const PlayerSettings *settings, JoinOptions *options, Error *error);
