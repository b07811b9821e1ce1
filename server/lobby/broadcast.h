/* Carom's messages to clients: which room they are in, and who else is. */
#pragma once

#include "server/lobby/config.h"
#include "server/lobby/room.h"

/* To a client whose join is being decided. */
void join_send(NetJoin *join, const ToClient *message);

/* A member that is not connected misses these. */
void member_send(const Member *member, const ToClient *message);
void room_send_to_all(const Room *room, const ToClient *message);

/* Lines of chat from the server itself. The text must be clean. */
void member_send_notice(const Member *member, const char *text);
void room_send_notice(const Room *room, const char *format, ...) PRINTF_LIKE(2);

/* The caller sets `opened` and `resumed`. */
ToClient welcome_to(const Room *room, const ServerConfig *config);

/* The tables that a host can choose from, and that a vote names by number. */
void member_send_tables(const Member *member, const Catalog *catalog);

/* What the others are told of a member, but for its votes and its rank. */
RoomMember member_describe(const Member *member);

/* Tells everyone who is in the room, if that has changed, at most ten times a second. */
void room_send_roster(Room *room, const ServerConfig *config);
