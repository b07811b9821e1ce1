#include "server/daemon/admin_handlers.h"

#include "base/lookalike.h"
#include "base/memory.h"
#include "game/mode.h"

#include <strings.h>

enum { LEAST_KEY_PREFIX = 6, DEFAULT_DRAIN_SECONDS = 3600 };

/* An admin request while it is being handled. Texts that were not given are empty. */
typedef struct AdminRequest {
    Daemon *daemon;
    sqlite3 *database;
    const char *operand, *by, *room;
    char reason[CHAT_SIZE];
    double seconds; /* negative if not given */
    json_t *rows;   /* for a list to fill */
    Error outcome;  /* the error, or else what was done */
} AdminRequest;

json_t *room_as_json(const RoomInfo *room)
{
    static const char *const phases[] = {"countdown", "play", "result"};
    const TableSpec *spec = &room->table->spec;
    json_t *names = must_have(json_array());
    json_t *scores = must_have(json_array());
    for (uint32_t seat = 0; seat < spec->seat_count; seat++) {
        json_array_append_new(names, json_pack("s?", room->names[seat]));
        json_array_append_new(scores, json_integer(room->scoreboard.seats[seat].score));
    }
    return must_have(json_pack("{ss sb ss ss ss si so so}", "code", room->code, "private",
                               room->is_private, "mode", spec->mode->name, "table", spec->name,
                               "phase", phases[room->scoreboard.phase], "spectators",
                               room->spectators, "scores", scores, "players", names));
}

static void add_room(void *context, const RoomInfo *room)
{
    json_array_append_new(context, room_as_json(room));
}

static void add_player(void *context, const MemberInfo *player)
{
    json_array_append_new(
        context, json_pack("{ss ss ss so sb ss? si ss}", "key", player->key.text, "address",
                           net_address_text(player->address).text, "room", player->room, "seat",
                           player->seat != NO_SEAT ? json_integer(player->seat) : json_null(),
                           "connected", player->is_connected, "transport", player->transport,
                           "rtt_ms", player->rtt_ms, "name", player->name));
}

static bool list_rooms(AdminRequest *request)
{
    daemon_lock(request->daemon);
    server_each_room(request->daemon->server, add_room, request->rows);
    daemon_unlock(request->daemon);
    return true;
}

static bool list_players(AdminRequest *request)
{
    daemon_lock(request->daemon);
    server_each_member(request->daemon->server, add_player, request->rows);
    daemon_unlock(request->daemon);
    return true;
}

/* Only this thread changes the bans, so it reads them without the lock. */
static bool list_bans(AdminRequest *request)
{
    const BanList *bans = &request->daemon->bans;
    for (size_t i = 0; i < bans->count; i++) {
        const Ban *ban = &bans->entries[i].ban;
        if (ban_is_in_force(ban, clock_date_s())) {
            json_array_append_new(
                request->rows,
                json_pack("{ss ss ss? ss ss}", "target", ban->target, "since",
                          date_text(ban->banned_at).text, "until",
                          ban->expires_at != 0 ? date_text(ban->expires_at).text : NULL, "name",
                          ban->name, "reason", ban->reason));
        }
    }
    return true;
}

/* A search for a player, by name or by the start of their key. */
typedef struct Search {
    const char *query;
    bool is_loose;
    uint32_t by_key, by_name;
    NetFingerprint key;
    NetAddress address;
    char name[NAME_SIZE];
} Search;

static bool starts_key(const char *query, const char *key)
{
    return strlen(query) >= LEAST_KEY_PREFIX && strncasecmp(query, key, strlen(query)) == 0;
}

static bool is_named(const char *query, const char *name, bool is_loose)
{
    return is_loose ? lookalike_hash(query) == lookalike_hash(name) && name[0] != '\0'
                    : strcmp(query, name) == 0;
}

static void match_player(void *context, const MemberInfo *player)
{
    Search *search = context;
    bool is_key = starts_key(search->query, player->key.text);
    if (is_key || is_named(search->query, player->name, search->is_loose)) {
        search->by_key += is_key;
        search->by_name += !is_key;
        search->key = player->key;
        search->address = player->address;
        text_copy(search->name, sizeof search->name, player->name);
    }
}

static Search search_players(const AdminRequest *request)
{
    Search search = {request->operand};
    bool is_whole_key = net_fingerprint_parse(request->operand, &search.key);
    daemon_lock(request->daemon);
    server_each_member(request->daemon->server, match_player, &search);
    search.is_loose = search.by_key + search.by_name == 0;
    if (search.is_loose) {
        server_each_member(request->daemon->server, match_player, &search);
    }
    daemon_unlock(request->daemon);
    /* A whole key counts as found even if its player is not on the server. */
    search.by_key = is_whole_key ? 1 : search.by_key;
    return search;
}

/* Fails unless exactly one player matches. A match by key does not outrank one by name, or the
 * reverse, since anyone can use another's key as their name. */
static bool is_one_player(const Search *search, Error *error)
{
    uint32_t count = search->by_key + search->by_name;
    return count == 1 ||
           (count == 0
                ? fail(error, "no player has the name or key \"%s\"", search->query)
                : fail(error,
                       "\"%s\" fits %u players; give the start of a key from `admin players`",
                       search->query, count));
}

typedef struct Kick {
    NetFingerprint key;
    const char *reason;
} Kick;

static bool admits_all_but_kicked(void *context, const NetFingerprint *key, NetAddress address,
                                  Error *error)
{
    (void)address;
    const Kick *kick = context;
    return strcmp(kick->key.text, key->text) != 0 ||
           fail(error, "the operator has removed you%s%s", kick->reason[0] != '\0' ? ": " : "",
                kick->reason);
}

static bool kick(AdminRequest *request)
{
    Search player = search_players(request);
    if (!is_one_player(&player, &request->outcome)) {
        return false;
    }
    daemon_lock(request->daemon);
    uint32_t count =
        server_expel(request->daemon->server,
                     (AccessPolicy){&(Kick){player.key, request->reason}, admits_all_but_kicked},
                     NET_ERROR_KICKED);
    daemon_unlock(request->daemon);
    text_format(request->outcome.text, sizeof request->outcome.text,
                count > 0 ? "kicked %s" : "nobody here has the key %s",
                count > 0 ? player.name : player.key.text);
    return count > 0;
}

static bool choose_ban_target(AdminRequest *request, Ban *ban)
{
    Search player = search_players(request);
    if (ban_parse_range(request->operand, ban->target)) {
        return player.by_name == 0 ||
               fail(&request->outcome,
                    "\"%s\" is also the name of the player %s; ban that key first",
                    request->operand, player.key.text);
    }
    if (!is_one_player(&player, &request->outcome)) {
        return fail(&request->outcome, "%s, and it is no ADDRESS or ADDRESS/BITS",
                    request->outcome.text);
    }
    text_copy(ban->name, sizeof ban->name, player.name);
    if (strcasecmp(request->by, "address") != 0) {
        return text_copy(ban->target, sizeof ban->target, player.key.text);
    }
    return player.address.port != 0 ? ban_range_of_player(player.address, ban->target)
                                    : fail(&request->outcome, "that player's address is not known");
}

static bool ban(AdminRequest *request)
{
    Daemon *daemon = request->daemon;
    Ban made = {.banned_at = clock_date_s()};
    made.expires_at = request->seconds >= 0 ? made.banned_at + (int64_t)request->seconds : 0;
    text_copy(made.reason, sizeof made.reason, request->reason);
    if (!choose_ban_target(request, &made)) {
        return false;
    }
    if (ban_list_outlasts(&daemon->bans, &made)) {
        return fail(&request->outcome, "%s is banned for longer already; unban it first",
                    made.target);
    }
    bool is_stored = admin_db_put_ban(request->database, &made, &request->outcome);
    daemon_lock(daemon);
    ban_list_add(&daemon->bans, &made, true);
    uint32_t count = server_expel(daemon->server, daemon->config.access, NET_ERROR_BANNED);
    daemon_unlock(daemon);
    if (!is_stored) {
        return fail(&request->outcome,
                    "the ban holds only until the server stops, since it cannot be stored: %s",
                    request->outcome.text);
    }
    text_format(request->outcome.text, sizeof request->outcome.text, "banned %s%s%s; %u removed",
                made.target, made.expires_at != 0 ? " until " : "",
                made.expires_at != 0 ? date_text(made.expires_at).text : "", count);
    return true;
}

static bool unban(AdminRequest *request)
{
    BanList *bans = &request->daemon->bans;
    char range[BAN_TARGET_SIZE] = "";
    char target[BAN_TARGET_SIZE] = "";
    uint32_t matches = 0;
    ban_parse_range(request->operand, range);
    for (size_t i = 0; i < bans->count; i++) {
        const BanEntry *entry = &bans->entries[i];
        bool is_target = entry->is_range ? strcmp(range, entry->ban.target) == 0
                                         : starts_key(request->operand, entry->ban.target);
        if (is_target || (is_named(request->operand, entry->ban.name, true) &&
                          ban_is_in_force(&entry->ban, clock_date_s()))) {
            matches++;
            text_copy(target, sizeof target, entry->ban.target);
        }
    }
    if (matches != 1) {
        return fail(&request->outcome, "\"%s\" fits %u bans; give a target from `admin bans`",
                    request->operand, matches);
    }
    if (!admin_db_remove_ban(request->database, target, &request->outcome)) {
        return false;
    }
    daemon_lock(request->daemon);
    ban_list_remove(bans, target);
    daemon_unlock(request->daemon);
    text_format(request->outcome.text, sizeof request->outcome.text, "unbanned %s", target);
    return true;
}

static bool say(AdminRequest *request)
{
    char line[CHAT_SIZE];
    char code[ROOM_CODE_SIZE];
    bool is_for_all = request->room[0] == '\0';
    if (!chat_parse(request->operand, line, &request->outcome) ||
        (!is_for_all && !room_code_parse(request->room, code, &request->outcome))) {
        return false;
    }
    daemon_lock(request->daemon);
    bool has_room = is_for_all || server_has_room(request->daemon->server, code);
    uint32_t count = server_say(request->daemon->server, is_for_all ? NULL : code, line);
    daemon_unlock(request->daemon);
    text_format(request->outcome.text, sizeof request->outcome.text,
                has_room ? "told %u" : "no such room", count);
    return has_room;
}

static bool drain(AdminRequest *request)
{
    double usual = request->daemon->settings.drain_seconds;
    double seconds = request->seconds >= 0 ? request->seconds
                     : usual > 0           ? usual
                                           : DEFAULT_DRAIN_SECONDS;
    daemon_drain(request->daemon, seconds);
    text_format(request->outcome.text, sizeof request->outcome.text,
                "the server stops when its matches are over, or in %.0f s",
                (double)max_int(request->daemon->drain_end_us - clock_now_us(), 0) / SECOND_US);
    return true;
}

static const struct {
    const char *name;
    bool (*handle)(AdminRequest *request);
} verbs[] = {
    {"rooms", list_rooms}, {"players", list_players}, {"bans", list_bans}, {"kick", kick},
    {"ban", ban},          {"unban", unban},          {"say", say},        {"drain", drain},
};

static bool handle(AdminRequest *request, const json_t *json)
{
    const char *verb = "";
    const char *reason = "";
    if (json_unpack((json_t *)json, "{ss s?s s?s s?s s?s s?F}", "verb", &verb, "operand",
                    &request->operand, "by", &request->by, "room", &request->room, "reason",
                    &reason, "seconds", &request->seconds) != 0 ||
        request->seconds > 1e10) {
        return fail(&request->outcome, "the order is malformed");
    }
    if (reason[0] != '\0' && !chat_parse(reason, request->reason, &request->outcome)) {
        return fail(&request->outcome, "--reason: %s", request->outcome.text);
    }
    for (size_t i = 0; i < COUNT_OF(verbs); i++) {
        if (strcmp(verb, verbs[i].name) == 0) {
            return verbs[i].handle(request);
        }
    }
    return fail(&request->outcome, "this server does not know the order \"%s\"", verb);
}

void admin_follow_date(Daemon *daemon, sqlite3 *database)
{
    BanList *bans = &daemon->bans;
    daemon_lock(daemon);
    bool was_set = ban_list_follow_date(bans, clock_date_step_s());
    daemon_unlock(daemon);
    for (size_t i = 0; was_set && i < bans->count; i++) {
        Error error;
        if (bans->entries[i].is_new && !admin_db_put_ban(database, &bans->entries[i].ban, &error)) {
            log_error("the date has been set, and a ban keeps its old end: %s", error.text);
        }
    }
}

json_t *admin_handle_request(Daemon *daemon, sqlite3 *database, const json_t *request)
{
    admin_follow_date(daemon, database);
    AdminRequest parsed = {
        daemon, database, "", "", "", .seconds = -1, .rows = must_have(json_array())};
    bool is_done = handle(&parsed, request);
    if (is_done && parsed.outcome.text[0] == '\0') {
        return must_have(json_pack("{so}", "rows", parsed.rows));
    }
    if (is_done) {
        log_info("admin: %s", parsed.outcome.text);
    }
    json_decref(parsed.rows);
    return must_have(json_pack("{ss}", is_done ? "message" : "error", parsed.outcome.text));
}
