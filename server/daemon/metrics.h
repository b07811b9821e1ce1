/* The server's counts, in Prometheus's text format. */
#pragma once

#include "server/daemon/daemon.h"

#include <event2/buffer.h>

void metrics_write(Daemon *daemon, struct evbuffer *out);
