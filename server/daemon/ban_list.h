/* The bans, in memory, so that admitting a player needs no disk. */
#pragma once

#include "proto/carom/network.h"
#include "server/storage/admin_db.h"

typedef struct BanEntry {
    Ban ban;
    bool is_range; /* the target is an address range and not a key */
    NetRange range;
    bool is_new; /* it was made since the start, and so moves when the date is set */
} BanEntry;

/* A zeroed list is empty. */
typedef struct BanList {
    BanEntry *entries;
    size_t count;
    int64_t date_step_s; /* as far as the new bans have followed it */
} BanList;

/* Whether the text is an ADDRESS or an ADDRESS/BITS. If so, writes it to `target` in the form in
 * which it is stored. */
bool ban_parse_range(const char *text, char target[BAN_TARGET_SIZE]);

/* The target that keeps out a player at this address. An IPv6 customer has a whole /64. */
bool ban_range_of_player(NetAddress address, char target[BAN_TARGET_SIZE]);

/* Adds a ban, in place of any ban with the same target. */
void ban_list_add(BanList *list, const Ban *ban, bool is_new);
void ban_list_remove(BanList *list, const char *target);
void ban_list_clear(BanList *list);

/* Moves the new bans with the date, so that each lasts as long as was said. Returns whether the
 * date has been set, and they need storing again. */
bool ban_list_follow_date(BanList *list, int64_t date_step_s);

bool ban_is_in_force(const Ban *ban, int64_t date_s);

/* Whether the list has a ban on the same target that ends later than this one. */
bool ban_list_outlasts(const BanList *list, const Ban *ban);

/* False if the key or the address is banned, with an error that is worded for the player. */
bool ban_list_admits(const BanList *list, const NetFingerprint *key, NetAddress address,
                     int64_t date_s, Error *error);
