#include "server/daemon/access_list.h"

#include "base/clock.h"
#include "base/memory.h"

#include <string.h>

bool access_parse_range(const char *text, char target[ACCESS_TARGET_SIZE])
{
    NetRange range;
    return address_parse_range(text, &range) &&
           text_format(target, ACCESS_TARGET_SIZE, "%s/%u",
                       net_address_host_text(range.address).text, range.bits);
}

bool access_range_of_player(NetAddress address, char target[ACCESS_TARGET_SIZE])
{
    char range[ACCESS_TARGET_SIZE];
    text_format(range, sizeof range, "%s/%d", net_address_host_text(address).text,
                address.family == NET_FAMILY_IPV6 ? 64 : 32);
    return access_parse_range(range, target);
}

void access_list_add(AccessList *list, const AccessRule *rule, bool is_new)
{
    access_list_remove(list, rule->target);
    access_list_append(list, rule, is_new);
}

void access_list_append(AccessList *list, const AccessRule *rule, bool is_new)
{
    AccessEntry entry = {*rule, .is_new = is_new};
    entry.is_range = address_parse_range(rule->target, &entry.range);
    list->entries = must_grow(list->entries, list->count, sizeof entry);
    list->entries[list->count++] = entry;
}

void access_list_remove(AccessList *list, const char *target)
{
    size_t kept = 0;
    for (size_t i = 0; i < list->count; i++) {
        if (strcmp(list->entries[i].rule.target, target) != 0) {
            list->entries[kept++] = list->entries[i];
        }
    }
    list->count = kept;
}

void access_list_clear(AccessList *list)
{
    free(list->entries);
    *list = (AccessList){0};
}

bool access_list_follow_date(AccessList *list, int64_t date_step_s)
{
    int64_t change_s = date_step_s - list->date_step_s;
    list->date_step_s = date_step_s;
    for (size_t i = 0; i < list->count; i++) {
        AccessRule *rule = &list->entries[i].rule;
        rule->made_at += list->entries[i].is_new ? change_s : 0;
        rule->expires_at += list->entries[i].is_new && rule->expires_at != 0 ? change_s : 0;
    }
    return change_s != 0;
}

bool access_rule_is_in_force(const AccessRule *rule, int64_t date_s)
{
    return rule->expires_at == 0 || date_s < rule->expires_at;
}

bool access_list_outlasts(const AccessList *list, const AccessRule *rule)
{
    for (size_t i = 0; i < list->count && rule->expires_at != 0; i++) {
        const AccessRule *old = &list->entries[i].rule;
        if (strcmp(old->target, rule->target) == 0) {
            return access_rule_is_in_force(old, rule->expires_at);
        }
    }
    return false;
}

const AccessEntry *access_list_find(const AccessList *list, const NetFingerprint *key,
                                    NetAddress address)
{
    /* The rules follow a change of the date only a moment later. */
    int64_t date_s = clock_date_s() - (clock_date_step_s() - list->date_step_s);
    for (size_t i = 0; i < list->count; i++) {
        const AccessEntry *entry = &list->entries[i];
        if ((entry->is_range ? net_address_is_in(address, entry->range.address, entry->range.bits)
                             : strcmp(entry->rule.target, key->text) == 0) &&
            access_rule_is_in_force(&entry->rule, date_s)) {
            return entry;
        }
    }
    return NULL;
}

bool access_entry_explain(const AccessEntry *entry, const char *what, Error *error)
{
    const AccessRule *rule = &entry->rule;
    return fail(error, "%s %s%s%s%s%s", entry->is_range ? "your address is" : "you are", what,
                rule->expires_at != 0 ? " until " : "",
                rule->expires_at != 0 ? date_text(rule->expires_at).text : "",
                rule->reason[0] != '\0' ? ": " : "", rule->reason);
}

bool access_list_admits(void *bans, const NetFingerprint *key, NetAddress address, Error *error)
{
    const AccessEntry *ban = access_list_find(bans, key, address);
    return ban == NULL || access_entry_explain(ban, "banned from this server", error);
}
