/* What server/lobby/moderation.h does on one server, for a whole fleet. What is seen is up to a
 * second old, and what is done takes up to a second. */
#pragma once

#include "server/fleet/directory.h"

void fleet_each_room(const Directory *directory, RoomVisit *visit, void *context);
void fleet_each_member(const Directory *directory, MemberVisit *visit, void *context);

void fleet_remove(Location member, NetError reason, const char *text);
uint32_t fleet_expel(Directory *directory, AccessPolicy access, NetError reason);
bool fleet_close_room(Directory *directory, const char *code);
void fleet_tell(Directory *directory, const NetFingerprint *key, const char *text);
uint32_t fleet_say(Directory *directory, const char *room_code, const char *text);
