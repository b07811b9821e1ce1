/* Keeps each member up with what the operator has set: the message of the day, the chat's rules,
 * the tables, and whether it is a moderator. */
#pragma once

#include "server/lobby/rooms.h"

/* Whether the allow-list, if there is one, lets a newcomer in. Moderators and the players of
 * reserved rooms need not be on it. The error is for the player. */
bool policy_allows(const Server *server, const NetJoin *join, Error *error);

ToClient policy_message(const Server *server);

/* For a member that has just connected. One that is back hears no notice for a second time. */
void policy_greet(const Server *server, Member *member);

/* See server_reconfigure. */
void policy_change(Server *server, const LiveConfig *config, bool has_new_tables);

/* Tells some of the members who have yet to hear of a change; few enough to delay no tick. */
void policy_catch_up(Server *server);
