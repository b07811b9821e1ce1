/* The admin verbs that say who may come and who may chat, and moderators' orders to the same end.
 */
#pragma once

#include "server/daemon/admin_request.h"

bool admin_kick(AdminRequest *request);

/* Each of these three has a verb for each kind, such as `bans`, `ban` and `unban`. */
bool admin_list_rules(AdminRequest *request, AccessKind kind);
bool admin_add_rule(AdminRequest *request, AccessKind kind);
bool admin_remove_rule(AdminRequest *request, AccessKind kind);

/* Carry out a moderator's order, or all that have been given here since the last call, and tell the
 * moderator how it went. */
void admin_impose_sanction(Admin *admin, const SanctionRequest *sanction);
void admin_impose_sanctions(Admin *admin);

/* If the date has been set, moves the rules of this run with it, and stores them again. */
void admin_follow_date(Admin *admin);
