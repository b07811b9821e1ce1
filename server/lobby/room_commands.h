/* What members ask of their room. An order takes effect at once or is refused with its reason, so
 * orders that arrive together are simply followed one after the other. */
#pragma once

#include "server/lobby/rooms.h"

void orders_follow(Server *server, Member *member, const ToServer *order);
