#include "server/daemon/player_search.h"

#include "base/lookalike.h"
#include "server/daemon/room_control.h"
#include "server/storage/audit_db.h"

#include <strings.h>

enum { MAX_LISTED = 5 };

/* A match by key does not outrank one by name, or the reverse, since anyone can use another's key
 * as their name. */
typedef struct Search {
    const char *who;
    bool is_loose;
    FoundPlayer players[MAX_LISTED + 1]; /* one for each key */
    uint32_t count;
} Search;

bool player_search_starts_key(const char *who, const char *key)
{
    return strlen(who) >= MIN_KEY_PREFIX && strncasecmp(who, key, strlen(who)) == 0;
}

bool player_search_looks_like(const char *who, const char *name)
{
    return name[0] != '\0' && lookalike_hash(who) == lookalike_hash(name);
}

/* What is known of a key already is kept. */
static void add_player(Search *search, const NetFingerprint *key, const char *name,
                       NetAddress address)
{
    FoundPlayer *player = search->players;
    while (player < search->players + search->count && strcmp(player->key.text, key->text) != 0) {
        player++;
    }
    if (player == search->players + search->count && search->count < COUNT_OF(search->players)) {
        search->count++;
        *player = (FoundPlayer){*key, .address = address};
        text_copy(player->name, sizeof player->name, name);
    }
}

static void match_member(void *context, const MemberInfo *member)
{
    Search *search = context;
    if (player_search_starts_key(search->who, member->key.text) ||
        (search->is_loose ? player_search_looks_like(search->who, member->name)
                          : strcmp(search->who, member->name) == 0)) {
        add_player(search, &member->key, member->name,
                   member->address.port != 0 ? member->address : (NetAddress){0});
    }
}

static void match_entry(void *context, const AuditEntry *entry)
{
    add_player(context, &entry->key, entry->name, entry->address);
}

static void search_present(Admin *admin, Search *search)
{
    control_each_member(admin->daemon, match_member, search);
}

static bool search_record(Admin *admin, Search *search, Error *error)
{
    archive_flush(admin->daemon->folder.archive);
    return !database_has_table(admin->sql.database, "visits") ||
           audit_db_find(&admin->sql, search->who, search->is_loose, match_entry, search, error);
}

/* For a text that is nobody's exact name or key here. Someone here whose name only looks like it is
 * as likely to be meant as someone who has left and had that very name. */
static bool search_further(Admin *admin, SearchScope scope, Search *search, Error *error)
{
    if (scope == SEARCH_RECORD_TOO && !search_record(admin, search, error)) {
        return false;
    }
    search->is_loose = true;
    search_present(admin, search);
    return search->count > 0 || scope == SEARCH_PRESENT || search_record(admin, search, error);
}

static bool fail_as_ambiguous(const Search *search, Error *error)
{
    fail(error, "\"%s\" fits %s%u players; give the start of a key:", search->who,
         search->count > MAX_LISTED ? "over " : "", (uint32_t)min_int(search->count, MAX_LISTED));
    for (uint32_t i = 0; i < search->count && i < MAX_LISTED; i++) {
        text_append(error->text, sizeof error->text, " %s", search->players[i].key.text);
    }
    return false;
}

bool player_search(Admin *admin, const char *who, SearchScope scope, FoundPlayer *found,
                   Error *error)
{
    Search search = {who};
    NetFingerprint key;
    *found = (FoundPlayer){0};
    search_present(admin, &search);
    if (search.count == 0 && !search_further(admin, scope, &search, error)) {
        return false;
    }
    if (net_fingerprint_parse(who, &key)) {
        add_player(&search, &key, "", (NetAddress){0});
    }
    *found = search.players[0];
    return search.count == 1 ||
           (search.count == 0 ? fail(error, "no player has the name or key \"%s\"%s", who,
                                     scope == SEARCH_PRESENT ? " on the server just now" : "")
                              : fail_as_ambiguous(&search, error));
}

bool player_search_is_name(Admin *admin, const char *text, FoundPlayer *found)
{
    Search search = {text, true};
    search_present(admin, &search);
    *found = search.players[0];
    return search.count > 0;
}
