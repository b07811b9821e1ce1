/* The bans, in memory, where the door can ask them. */
#pragma once

#include "proto/secure/keys.h"
#include "server/storage/admin_db.h"

typedef struct BanEntry {
    Ban ban;
    bool is_range; /* or else it is a key's */
    uint32_t host, mask;
} BanEntry;

/* Zero is empty. */
typedef struct BanList {
    BanEntry *entries;
    size_t count;
} BanList;

/* Whether it is an ADDRESS or an ADDRESS/BITS. If so, gives it in its one stored form. */
bool ban_parse_range(const char *text, char target[BAN_TARGET_SIZE]);

/* It replaces one with the same target. */
void ban_list_add(BanList *list, const Ban *ban);
void ban_list_remove(BanList *list, const char *target);
void ban_list_clear(BanList *list);

bool ban_is_in_force(const Ban *ban, int64_t date_s);

/* Whether one with the same target ends later. */
bool ban_list_outlasts(const BanList *list, const Ban *ban);

/* The error is for the player. */
bool ban_list_admits(const BanList *list, const Fingerprint *key, uint32_t host, int64_t date_s,
                     Error *error);
