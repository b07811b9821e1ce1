/* What a moderator can do to someone in their room, from inside the game. */
#pragma once

#include "server/lobby/rooms.h"

bool sanction_impose(const Server *server, const Member *moderator, const Sanction *sanction,
                     Error *error);
