/* Whether a guest may come in at all: its build, its password, bans, and the server's limits. Each
 * function returns REASON_NONE if it has nothing against it. */
#pragma once

#include "server/lobby/internal.h"

/* For everyone. It gives the guest its name. */
Reason vet_join(Server *server, Guest *guest, const Join *join, Error *error);

/* For one who has no place to resume. `old` is a guest that would then leave, or NULL. */
Reason vet_newcomer(const Server *server, const Guest *guest, const Guest *old, const Join *join,
                    Error *error);

/* Uses one of its address's joins. */
Reason vet_join_rate(Server *server, const Guest *guest, Error *error);
