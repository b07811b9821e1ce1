#include "server/daemon/ban_list.h"

#include "base/memory.h"
#include "proto/transport/address.h"

#include <arpa/inet.h>
#include <string.h>

static bool read_range(const char *text, uint32_t *host, uint32_t *mask, int64_t *bits)
{
    char address[BAN_TARGET_SIZE];
    size_t length = strcspn(text, "/");
    struct in_addr parsed;
    *bits = 32;
    text_format(address, sizeof address, "%.*s", (int)length, text);
    if (inet_pton(AF_INET, address, &parsed) != 1 ||
        (text[length] == '/' && !text_to_integer(text + length + 1, bits)) || *bits < 1 ||
        *bits > 32) {
        return false;
    }
    *mask = UINT32_MAX << (32 - *bits);
    *host = ntohl(parsed.s_addr) & *mask;
    return true;
}

bool ban_parse_range(const char *text, char target[BAN_TARGET_SIZE])
{
    uint32_t host = 0;
    uint32_t mask = 0;
    int64_t bits = 0;
    return read_range(text, &host, &mask, &bits) &&
           text_format(target, BAN_TARGET_SIZE, "%s/%d", host_text(host).text, (int)bits);
}

void ban_list_add(BanList *list, const Ban *ban)
{
    BanEntry entry = {*ban};
    entry.is_range = read_range(ban->target, &entry.host, &entry.mask, &(int64_t){0});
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

bool ban_list_admits(const BanList *list, const Fingerprint *key, uint32_t host, int64_t date_s,
                     Error *error)
{
    for (size_t i = 0; i < list->count; i++) {
        const BanEntry *entry = &list->entries[i];
        const Ban *ban = &entry->ban;
        if ((entry->is_range ? (host & entry->mask) == entry->host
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
