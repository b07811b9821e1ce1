/* The desk: the thread that answers HTTP, the admin socket and Agones, so that none of them can
 * keep a tick waiting. */
#pragma once

#include "server/daemon/daemon.h"

typedef struct AdminThread AdminThread;

/* Also loads the station's bans. NULL on failure. */
AdminThread *admin_thread_open(Daemon *daemon, Error *error);

/* Tells Agones, if there is one, that the server has stopped. */
void admin_thread_close(AdminThread *admin);
