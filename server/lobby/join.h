/* Answers a client's request to join: with its old place, a new one, the list of rooms, the
 * answer to its question, or a refusal. */
#pragma once

#include "server/lobby/rooms.h"

/* It leaves the join undecided while the room that it asks for may be about to be allowed. */
void join_decide(Server *server, NetJoin *join);
