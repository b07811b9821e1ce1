/* The bans, in memory, so that admitting a player needs no disk. */
#pragma once

#include "proto/carom/network.h"
#include "server/storage/admin_db.h"

typedef struct BanEntry {
    Ban ban;
    bool is_range; /* the target is an address range and not a key */
    NetRange range;
} BanEntry;

/* A zeroed list is empty. */
typedef struct BanList {
    BanEntry *entries;
    size_t count;
} BanList;

/* Whether the text is an ADDRESS or an ADDRESS/BITS. If so, writes it to `target` in the form in
 * which it is stored. */
bool ban_parse_range(const char *text, char target[BAN_TARGET_SIZE]);

/* The target that keeps out a player at this address. An IPv6 customer has a whole /64. */
bool ban_range_of_player(NetAddress address, char target[BAN_TARGET_SIZE]);

/* Adds a ban, in place of any ban with the same target. */
void ban_list_add(BanList *list, const Ban *ban);
void ban_list_remove(BanList *list, const char *target);
void ban_list_clear(BanList *list);

bool ban_is_in_force(const Ban *ban, int64_t date_s);

/* Whether the list has a ban on the same target that ends later than this one. */
bool ban_list_outlasts(const BanList *list, const Ban *ban);

/* False if the key or the address is banned, with an error that is worded for the player. */
bool ban_list_admits(const BanList *list, const NetFingerprint *key, NetAddress address,
                     int64_t date_s, Error *error);
