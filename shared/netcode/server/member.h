/* Members: their places in rooms, and the connections that come and go under them. */
#pragma once

#include "netcode/server/internal.h"

/* A member in no room and with no connection, which the caller must then put in a room with
 * member_enter. NULL without memory. */
NetMember *member_create(NetServer *server, const NetPublicKey *key, uint64_t id);

/* Adds the member to a room, as a spectator. */
void member_enter(NetMember *member, NetRoom *room);

/* Whether the slot is NET_NO_SLOT, or one of the room's that no other member has. */
bool member_may_have_slot(const NetMember *member, const NetRoom *room, uint32_t slot);

/* Gives the member a free slot of its room, and schedules NET_SLOT_JOINED. */
void member_join_slot(NetMember *member, uint32_t slot);

/* Gives it a slot in a room that has not been stepped since its start. The first step has
 * NET_SLOT_JOINED with `is_joining`, or if the start's presence lacks the slot. */
void member_restore_slot(NetMember *member, uint32_t slot, bool is_joining);

/* Gives a member with no connection this one, and sends it a snapshot. */
void member_connect(NetMember *member, ServerConnection *connection);

/* Takes the member's connection from it, and starts to hold its place. */
void member_disconnect(NetMember *member);

/* Removes a member that has no connection, and calls the hook `left`. */
void member_forget(NetMember *member, const char *why);
