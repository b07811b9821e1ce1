/* Changes to the lists of bans, mutes and allowed players. Each is stored, takes effect on those
 * who are here, and is logged. For the admin thread. */
#pragma once

#include "server/daemon/admin_request.h"

/* How messages name a kind of rule: "ban", "banned", "unban", "unbanned" and "bans". */
typedef struct AccessWords {
    const char *verb, *done, *undo, *undone, *list;
} AccessWords;

extern const AccessWords access_words[ACCESS_KINDS];

/* Both write what was done, or what went wrong, to `outcome`. */
bool access_impose(Admin *admin, AccessKind kind, const AccessRule *rule, Error *outcome);
bool access_lift(Admin *admin, AccessKind kind, const AccessRule *rule, Error *outcome);

/* If the date has been set, moves the rules of this run with it, and stores them again. */
void access_follow_date(Admin *admin);
