/* The server's counts, in Prometheus's text format. */
#pragma once

#include "server/daemon/station.h"

#include <event2/buffer.h>

void metrics_write(Station *station, struct evbuffer *out);
