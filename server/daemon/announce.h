/* What a server prints on stdout: its invite and, if it serves the page, its link. */
#pragma once

#include "server/daemon/daemon.h"

/* Prints once the router has answered, and again whenever the server's address is no longer
 * `announced`, which starts as zeros. */
void announce_invite(const Daemon *daemon, NetAddress *announced);
