/* A room as it is stored, and back. */
#pragma once

#include "server/lobby/room.h"

/* It leaves `recording` unset. */
SavedRoom *checkpoint_make(const Room *room, SaveCause cause);

/* Whether a checkpoint from storage could be of a room on this table. */
bool checkpoint_fits(const Checkpoint *checkpoint, const Table *table);

/* The world of a checkpoint that fits, for the caller to free. If it was saved with another
 * simulation or is damaged, the result has the same seats and scores, and a fresh serve from
 * `seed`. */
World *checkpoint_world(const Checkpoint *checkpoint, const Table *table, Bytes exported,
                        uint64_t simulation_id, uint32_t seed);
