/* Whether a client may come in at all: its version, bans, the password, and the server's limits.
 * Each check returns false, with the reason and a text for the player, if it may not. */
#pragma once

#include "netcode/server/internal.h"

/* The checks for every join, in that order. It wipes the password that the client gave. */
bool admission_check_identity(NetServer *server, ServerConnection *connection, NetFailure *refusal);

bool admission_check_ban(const NetServer *server, const ServerConnection *connection,
                         NetFailure *refusal);

/* For a new member. The member that its key already is does not count, since that would leave. */
bool admission_check_space(const NetServer *server, const ServerConnection *connection,
                           NetFailure *refusal);

/* Uses up one of the address's joins, unless this connection already has. */
bool admission_check_rate(NetServer *server, ServerConnection *connection, NetFailure *refusal);
