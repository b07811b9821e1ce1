/* Carries out the mutes and bans that moderators give in a room, and tells each moderator how it
 * went. For the admin thread. */
#pragma once

#include "server/daemon/admin_request.h"

void moderator_sanction_impose(Admin *admin, const SanctionRequest *sanction);

/* All that have been given here since the last call. A fleet's game server passes them to its
 * front. */
void moderator_sanctions_drain(Admin *admin);
