/* Plays a replay's inputs through the simulation, and compares that with all that it recorded. */
#pragma once

#include "replay/replay.h"

/* True if every hash and view in the replay is reproduced, even if the file is cut short. Otherwise
 * the error gives the first tick that differs, or why the replay cannot be checked. */
bool replay_verify(Replay *replay, uint64_t simulation_id, Error *error);
