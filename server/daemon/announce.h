/* What a server prints on stdout: its invite and, if it serves the page, its link. */
#pragma once

#include "server/daemon/daemon.h"

/* Returns false, having printed nothing, while the router has yet to answer. */
bool announce_invite(const Daemon *daemon);
