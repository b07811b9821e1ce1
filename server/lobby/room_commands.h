/* What members ask of their room. A command takes effect at once or is refused with its reason, so
 * commands that arrive together are simply followed one after the other. */
#pragma once

#include "server/lobby/rooms.h"

void room_command_run(Server *server, Member *member, const ToServer *command);
