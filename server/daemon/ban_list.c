#include "server/daemon/ban_list.h"

#include "base/clock.h"
#include "base/memory.h"

#include <arpa/inet.h>
#include <string.h>

/* The network's bits beyond the first `bits` come out as zeros. */
static bool read_range(const char *text, NetAddress *network, uint32_t *bits)
{
    char address[BAN_TARGET_SIZE];
    size_t length = strcspn(text, "/");
    struct in_addr parsed;
    int64_t count = 32;
    text_format(address, sizeof address, "%.*s", (int)length, text);
    if (inet_pton(AF_INET, address, &parsed) != 1 ||
        (text[length] == '/' && !text_to_integer(text + length + 1, &count)) || count < 1 ||
        count > 32) {
        return false;
    }
    *bits = (uint32_t)count;
    *network = net_address_ipv4(ntohl(parsed.s_addr) & UINT32_MAX << (32 - count), 0);
    return true;
}

bool ban_parse_range(const char *text, char target[BAN_TARGET_SIZE])
{
    NetAddress network;
    uint32_t bits = 0;
    return read_range(text, &network, &bits) &&
           text_format(target, BAN_TARGET_SIZE, "%s/%u", net_address_host_text(network).text, bits);
}

void ban_list_add(BanList *list, const Ban *ban)
{
    BanEntry entry = {*ban};
    entry.is_range = read_range(ban->target, &entry.network, &entry.bits);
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
        if ((entry->is_range ? net_address_is_in(address, entry->network, entry->bits)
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
