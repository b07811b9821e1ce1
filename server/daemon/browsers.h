/* Opens the server to browsers, as its settings say. */
#pragma once

#include "server/daemon/daemon.h"

/* Call it between daemon_open and daemon_start. It fails
 * only if the settings ask for a page that is not there: any other trouble is a warning, since
 * native players can still play. */
bool browsers_open(Daemon *daemon, Error *error);
