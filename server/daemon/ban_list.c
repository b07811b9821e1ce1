#include "server/daemon/ban_list.h"

#include "base/clock.h"
#include "base/memory.h"

#include <string.h>

bool ban_parse_range(const char *text, char target[BAN_TARGET_SIZE])
{
    NetRange range;
    return address_parse_range(text, &range) &&
           text_format(target, BAN_TARGET_SIZE, "%s/%u", net_address_host_text(range.address).text,
                       range.bits);
}

bool ban_range_of_player(NetAddress address, char target[BAN_TARGET_SIZE])
{
    char range[BAN_TARGET_SIZE];
    text_format(range, sizeof range, "%s/%d", net_address_host_text(address).text,
                address.family == NET_FAMILY_IPV6 ? 64 : 32);
    return ban_parse_range(range, target);
}

void ban_list_add(BanList *list, const Ban *ban, bool is_new)
{
    BanEntry entry = {*ban, .is_new = is_new};
    entry.is_range = address_parse_range(ban->target, &entry.range);
    ban_list_remove(list, ban->target);
    list->entries = must_grow(list->entries, list->count, sizeof entry);
    list->entries[list->count++] = entry;
}

void ban_list_remove(BanList *list, const char *target)
{
    size_t kept = 0;
    for (size_t i = 0; i < list->count; i++) {
        if (strcmp(list->entries[i].ban.target, target) != 0) {
            list->entries[kept++] = list->entries[i];
        }
    }
    list->count = kept;
}

void ban_list_clear(BanList *list)
{
    free(list->entries);
    *list = (BanList){0};
}

bool ban_list_follow_date(BanList *list, int64_t date_step_s)
{
    int64_t change_s = date_step_s - list->date_step_s;
    list->date_step_s = date_step_s;
    for (size_t i = 0; i < list->count; i++) {
        Ban *ban = &list->entries[i].ban;
        ban->banned_at += list->entries[i].is_new ? change_s : 0;
        ban->expires_at += list->entries[i].is_new && ban->expires_at != 0 ? change_s : 0;
    }
    return change_s != 0;
}

bool ban_is_in_force(const Ban *ban, int64_t date_s)
{
    return ban->expires_at == 0 || date_s < ban->expires_at;
}

bool ban_list_outlasts(const BanList *list, const Ban *ban)
{
    for (size_t i = 0; i < list->count && ban->expires_at != 0; i++) {
        const Ban *old = &list->entries[i].ban;
        if (strcmp(old->target, ban->target) == 0) {
            return ban_is_in_force(old, ban->expires_at);
        }
    }
    return false;
}

bool ban_list_admits(const BanList *list, const NetFingerprint *key, NetAddress address,
                     int64_t date_s, Error *error)
{
    for (size_t i = 0; i < list->count; i++) {
        const BanEntry *entry = &list->entries[i];
        const Ban *ban = &entry->ban;
        if ((entry->is_range ? net_address_is_in(address, entry->range.address, entry->range.bits)
                             : strcmp(ban->target, key->text) == 0) &&
            ban_is_in_force(ban, date_s)) {
            return fail(error, "%s banned from this server%s%s%s%s",
                        entry->is_range ? "your address is" : "you are",
                        ban->expires_at != 0 ? " until " : "",
                        ban->expires_at != 0 ? date_text(ban->expires_at).text : "",
                        ban->reason[0] != '\0' ? ": " : "", ban->reason);
        }
    }
    return true;
}
