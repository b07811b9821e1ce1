/* A room as it is stored, and back. */
#pragma once

#include "server/lobby/room.h"
#include "server/lobby/server.h"

/* All but its occasion, and what goes with that. */
SavedRoom *checkpoint_make(const Room *room);

/* A room that is paused until a player is back, and that owns a guest for each held seat. With
 * another simulation id or a bad world it has the same seats and scores, and a fresh serve. NULL if
 * the checkpoint does not fit the table. */
Room *checkpoint_restore(const ServerConfig *config, const Checkpoint *checkpoint,
                         const Table *table, Bytes world, Error *error);
