/* Plays a replay's inputs through the simulation, and compares that with all that it recorded. */
#pragma once

#include "replay/replay.h"

/* True if every hash and view in it is reproduced, whether or not it is cut. Otherwise the error
 * says where that ends, or why it cannot be tried. */
bool replay_verify(Replay *replay, uint64_t simulation_id, Error *error);
