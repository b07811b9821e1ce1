/* The admin thread answers HTTP, the admin socket and Agones, so that none of them can
 * keep a tick waiting. */
#pragma once

#include "server/daemon/daemon.h"

typedef struct AdminThread AdminThread;

/* Loads the daemon's bans, opens the services, and starts the thread. NULL on failure. */
AdminThread *admin_thread_open(Daemon *daemon, Error *error);

/* Ends the thread. Under Agones, it first reports that the server has stopped. */
void admin_thread_close(AdminThread *admin);
