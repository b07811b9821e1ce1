/* The operator's view of the rooms, and say in them: this server's or, on a front, the whole
 * fleet's. Each of these takes the lock, and is as its namesake in server/lobby/moderation.h. */
#pragma once

#include "server/daemon/daemon.h"

FleetTotals control_totals(Daemon *daemon);
void control_each_room(Daemon *daemon, RoomVisit *visit, void *context);
void control_each_member(Daemon *daemon, MemberVisit *visit, void *context);
bool control_has_room(Daemon *daemon, const char *code);
uint32_t control_expel(Daemon *daemon, AccessPolicy access, NetError reason);
bool control_close_room(Daemon *daemon, const char *code);
void control_tell(Daemon *daemon, const NetFingerprint *key, const char *text);
uint32_t control_say(Daemon *daemon, const char *room_code, const char *text);
