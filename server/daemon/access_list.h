/* The bans, the mutes or the allow-list, in memory, so that admitting a player needs no disk. */
#pragma once

#include "proto/carom/network.h"
#include "server/storage/access_db.h"

typedef struct AccessEntry {
    AccessRule rule;
    bool is_range; /* the target is an address range and not a key */
    NetRange range;
    bool is_new; /* it was made since the start, and so moves when the date is set */
} AccessEntry;

/* A zeroed list is empty. */
typedef struct AccessList {
    AccessEntry *entries;
    size_t count;
    int64_t date_step_s; /* as far as the new rules have followed it */
} AccessList;

/* Whether the text is an ADDRESS or an ADDRESS/BITS. If so, writes it to `target` in the form in
 * which it is stored. */
bool access_parse_range(const char *text, char target[ACCESS_TARGET_SIZE]);

/* The target that covers a player at this address. An IPv6 customer has a whole /64. */
bool access_range_of_player(NetAddress address, char target[ACCESS_TARGET_SIZE]);

/* Adds a rule, in place of any with the same target. */
void access_list_add(AccessList *list, const AccessRule *rule, bool is_new);
/* Adds one whose target the list does not have. */
void access_list_append(AccessList *list, const AccessRule *rule, bool is_new);
void access_list_remove(AccessList *list, const char *target);
void access_list_clear(AccessList *list);

/* Moves the new rules with the date, so that each lasts as long as was said. Returns whether the
 * date has been set, and they need storing again. */
bool access_list_follow_date(AccessList *list, int64_t date_step_s);

bool access_rule_is_in_force(const AccessRule *rule, int64_t date_s);

/* Whether the list has a rule on the same target that ends later than this one. */
bool access_list_outlasts(const AccessList *list, const AccessRule *rule);

/* An entry that is in force now for the key or the address, or NULL. */
const AccessEntry *access_list_find(const AccessList *list, const NetFingerprint *key,
                                    NetAddress address);

/* Words an entry for whom it is against, as "you are `what` until TIME: REASON". Returns false. */
bool access_entry_explain(const AccessEntry *entry, const char *what, Error *error);

/* AccessPolicy.admits, for a list of bans. */
bool access_list_admits(void *bans, const NetFingerprint *key, NetAddress address, Error *error);
