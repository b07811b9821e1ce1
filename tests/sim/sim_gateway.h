/* Stands in for the gateway's thread: a server's real pipe transport on the simulated network. */
#pragma once

#include "tests/sim/sim.h"

/* It takes the link over, and net_transport_destroy destroys both. */
NetTransport *sim_gateway_create(const Sim *sim, NetTransport *link, PipeKind kind);

NetTransport *sim_gateway_link(NetTransport *gateway);
