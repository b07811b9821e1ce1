/* The admin thread answers HTTP, the admin socket, SIGHUP and Agones, and posts results, so that
 * none of them can keep a tick waiting. */
#pragma once

#include "server/daemon/daemon.h"

typedef struct AdminThread AdminThread;

/* Opens the services, and starts the thread. NULL on failure. */
AdminThread *admin_thread_open(Daemon *daemon, Error *error);

/* Ends the thread. Under Agones, it first reports that the server has stopped. */
void admin_thread_close(AdminThread *admin);
