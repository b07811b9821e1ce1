/* Rogue clients of the simulation's server. */
#pragma once

#include "tests/netcode/rogue.h"
#include "tests/sim/sim.h"

/* Call sim_rogue_close afterwards. */
void sim_rogue_start(Rogue *rogue, Sim *sim, NetAddress address, const Join *join);

/* Starts it, and runs the simulation until its connection has reached `stage`. */
void sim_rogue_connect(Rogue *rogue, Sim *sim, ConnectStage stage);

void sim_rogue_close(Rogue *rogue);
