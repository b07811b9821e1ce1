/* What an operator can see of a server, and do to those on it. */
#pragma once

#include "server/lobby/config.h"

/* The members come room by room, in the order of the rooms. */
void server_each_room(const Server *server, RoomVisit *visit, void *context);
void server_each_member(const Server *server, MemberVisit *visit, void *context);

bool server_has_room(const Server *server, const char *code);

/* Throws out those whom the policy does not admit, and tells each its error. Returns how many. */
uint32_t server_expel(Server *server, AccessPolicy access, NetError reason);

/* Throws out the member with this key, if it is in that room. */
void server_remove(Server *server, const NetFingerprint *key, const char *room_code,
                   NetError reason, const char *text);

/* Sends the player of a room that is still lone back to the fleet's front, which has a rival. */
void server_vacate(Server *server, const char *code);

/* Abandons the room's match, if it has one, and throws everyone out. False if there is no such
 * room. */
bool server_close_room(Server *server, const char *code);

/* Call it when AccessPolicy.may_chat has changed, for the moderators to see. */
void server_note_mutes(Server *server);

/* To the member with this key, if there is one. The text must be a clean line of chat. */
void server_tell(Server *server, const NetFingerprint *key, const char *text);

/* To one room, or with NULL to all. The text must be a clean line of chat. Returns how many were
 * told. */
uint32_t server_say(Server *server, const char *room_code, const char *text);
