/* A client that joins properly and then sends whatever a test tells it to. */
#pragma once

#include "netcode/client/connect.h"
#include "tests/sim/sim.h"

typedef struct Rogue {
    Sim *sim;
    ClientConfig config;
    Dial dial;
} Rogue;

/* Free `config.link` afterwards. */
void rogue_start(Rogue *rogue, Sim *sim, Address address, const Join *join);
void rogue_update(Rogue *rogue);

/* Starts it, and runs the simulation until the dial has reached `stage`. */
void rogue_dial(Rogue *rogue, Sim *sim, DialStage stage);

void rogue_send(Rogue *rogue, Lane lane, Bytes plain);
