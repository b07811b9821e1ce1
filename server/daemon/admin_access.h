/* The admin verbs that say who may come and who may chat. */
#pragma once

#include "server/daemon/admin_request.h"

bool admin_kick(AdminRequest *request);

/* Each of these three has a verb for each kind, such as `bans`, `ban` and `unban`. */
bool admin_list_rules(AdminRequest *request, AccessKind kind);
bool admin_add_rule(AdminRequest *request, AccessKind kind);
bool admin_remove_rule(AdminRequest *request, AccessKind kind);
