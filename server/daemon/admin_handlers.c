#include "server/daemon/admin_handlers.h"

#include "base/memory.h"
#include "game/mode.h"

#include <strings.h>

enum { LEAST_KEY_PREFIX = 6, DEFAULT_DRAIN_SECONDS = 3600 };

/* Texts that were not given are empty. */
typedef struct Order {
    Daemon *daemon;
    sqlite3 *database;
    const char *operand, *by, *room;
    char reason[CHAT_SIZE];
    double seconds; /* negative if not given */
    json_t *rows;   /* for a list to fill */
    Error said;     /* the error, or else what was done */
} Order;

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

static void add_guest(void *context, const GuestInfo *guest)
{
    json_array_append_new(
        context,
        json_pack("{ss ss ss so sb si ss}", "key", guest->key.text, "address",
                  address_text(guest->address).text, "room", guest->room, "seat",
                  guest->seat != NO_SEAT ? json_integer(guest->seat) : json_null(), "connected",
                  guest->is_connected, "rtt_ms", guest->rtt_ms, "name", guest->name));
}

static bool list_rooms(Order *order)
{
    daemon_lock(order->daemon);
    server_each_room(order->daemon->server, add_room, order->rows);
    daemon_unlock(order->daemon);
    return true;
}

static bool list_players(Order *order)
{
    daemon_lock(order->daemon);
    server_each_guest(order->daemon->server, add_guest, order->rows);
    daemon_unlock(order->daemon);
    return true;
}

/* Only this thread changes the bans, so it reads them without the lock. */
static bool list_bans(Order *order)
{
    const BanList *bans = &order->daemon->bans;
    for (size_t i = 0; i < bans->count; i++) {
        const Ban *ban = &bans->entries[i].ban;
        if (ban_is_in_force(ban, clock_date_s())) {
            json_array_append_new(
                order->rows,
                json_pack("{ss ss ss? ss ss}", "target", ban->target, "since",
                          date_text(ban->banned_at).text, "until",
                          ban->expires_at != 0 ? date_text(ban->expires_at).text : NULL, "name",
                          ban->name, "reason", ban->reason));
        }
    }
    return true;
}

/* A player, by name or by the start of their key. */
typedef struct Search {
    const char *words;
    uint32_t by_key, by_name;
    Fingerprint key;
    uint32_t host;
    char name[NAME_SIZE];
} Search;

static bool starts_key(const char *words, const char *key)
{
    return strlen(words) >= LEAST_KEY_PREFIX && strncasecmp(words, key, strlen(words)) == 0;
}

static void try_guest(void *context, const GuestInfo *guest)
{
    Search *search = context;
    bool is_key = starts_key(search->words, guest->key.text);
    if (is_key || strcmp(search->words, guest->name) == 0) {
        search->by_key += is_key;
        search->by_name += !is_key;
        search->key = guest->key;
        search->host = guest->address.host;
        text_copy(search->name, sizeof search->name, guest->name);
    }
}

static Search search_players(const Order *order)
{
    Search search = {order->operand};
    bool is_whole_key = fingerprint_parse(order->operand, &search.key);
    daemon_lock(order->daemon);
    server_each_guest(order->daemon->server, try_guest, &search);
    daemon_unlock(order->daemon);
    /* It is found even if its player is not here. */
    search.by_key = is_whole_key ? 1 : search.by_key;
    return search;
}

/* Anyone can take another's key as their name, so neither wins. */
static bool is_one_player(const Search *search, Error *error)
{
    uint32_t count = search->by_key + search->by_name;
    return count == 1 ||
           (count == 0
                ? fail(error, "no player has the name or key \"%s\"", search->words)
                : fail(error,
                       "\"%s\" fits %u players; give the start of a key from `admin players`",
                       search->words, count));
}

typedef struct Kick {
    Fingerprint key;
    const char *reason;
} Kick;

static bool spares(void *context, const Fingerprint *key, uint32_t host, Error *error)
{
    (void)host;
    const Kick *kick = context;
    return strcmp(kick->key.text, key->text) != 0 ||
           fail(error, "the operator has removed you%s%s", kick->reason[0] != '\0' ? ": " : "",
                kick->reason);
}

static bool kick(Order *order)
{
    Search player = search_players(order);
    if (!is_one_player(&player, &order->said)) {
        return false;
    }
    daemon_lock(order->daemon);
    uint32_t count =
        server_expel(order->daemon->server,
                     (AccessPolicy){&(Kick){player.key, order->reason}, spares}, REASON_KICKED);
    daemon_unlock(order->daemon);
    text_format(order->said.text, sizeof order->said.text,
                count > 0 ? "kicked %s" : "nobody here has the key %s",
                count > 0 ? player.name : player.key.text);
    return count > 0;
}

static bool aim_ban(Order *order, Ban *ban)
{
    Search player = search_players(order);
    if (ban_parse_range(order->operand, ban->target)) {
        return player.by_name == 0 ||
               fail(&order->said, "\"%s\" is also the name of the player %s; ban that key first",
                    order->operand, player.key.text);
    }
    if (!is_one_player(&player, &order->said)) {
        return fail(&order->said, "%s, and it is no ADDRESS or ADDRESS/BITS", order->said.text);
    }
    text_copy(ban->name, sizeof ban->name, player.name);
    if (strcasecmp(order->by, "address") != 0) {
        return text_copy(ban->target, sizeof ban->target, player.key.text);
    }
    return player.host != 0 ? ban_parse_range(host_text(player.host).text, ban->target)
                            : fail(&order->said, "that player's address is not known");
}

static bool ban(Order *order)
{
    Daemon *daemon = order->daemon;
    Ban made = {.banned_at = clock_date_s()};
    made.expires_at = order->seconds >= 0 ? made.banned_at + (int64_t)order->seconds : 0;
    text_copy(made.reason, sizeof made.reason, order->reason);
    if (!aim_ban(order, &made)) {
        return false;
    }
    if (ban_list_outlasts(&daemon->bans, &made)) {
        return fail(&order->said, "%s is banned for longer already; unban it first", made.target);
    }
    bool is_stored = admin_db_put_ban(order->database, &made, &order->said);
    daemon_lock(daemon);
    ban_list_add(&daemon->bans, &made);
    uint32_t count = server_expel(daemon->server, daemon->config.access, REASON_BANNED);
    daemon_unlock(daemon);
    if (!is_stored) {
        return fail(&order->said,
                    "the ban holds only until the server stops, since it cannot be stored: %s",
                    order->said.text);
    }
    text_format(order->said.text, sizeof order->said.text, "banned %s%s%s; %u removed", made.target,
                made.expires_at != 0 ? " until " : "",
                made.expires_at != 0 ? date_text(made.expires_at).text : "", count);
    return true;
}

static bool unban(Order *order)
{
    BanList *bans = &order->daemon->bans;
    char range[BAN_TARGET_SIZE] = "";
    char target[BAN_TARGET_SIZE] = "";
    uint32_t matches = 0;
    ban_parse_range(order->operand, range);
    for (size_t i = 0; i < bans->count; i++) {
        const BanEntry *entry = &bans->entries[i];
        bool is_aimed = entry->is_range ? strcmp(range, entry->ban.target) == 0
                                        : starts_key(order->operand, entry->ban.target);
        if (is_aimed || (strcmp(order->operand, entry->ban.name) == 0 &&
                         ban_is_in_force(&entry->ban, clock_date_s()))) {
            matches++;
            text_copy(target, sizeof target, entry->ban.target);
        }
    }
    if (matches != 1) {
        return fail(&order->said, "\"%s\" fits %u bans; give a target from `admin bans`",
                    order->operand, matches);
    }
    if (!admin_db_remove_ban(order->database, target, &order->said)) {
        return false;
    }
    daemon_lock(order->daemon);
    ban_list_remove(bans, target);
    daemon_unlock(order->daemon);
    text_format(order->said.text, sizeof order->said.text, "unbanned %s", target);
    return true;
}

static bool say(Order *order)
{
    char line[CHAT_SIZE];
    char code[ROOM_CODE_SIZE];
    bool is_for_all = order->room[0] == '\0';
    if (!chat_parse(order->operand, line, &order->said) ||
        (!is_for_all && !room_code_parse(order->room, code, &order->said))) {
        return false;
    }
    daemon_lock(order->daemon);
    bool has_room = is_for_all || server_has_room(order->daemon->server, code);
    uint32_t count = server_say(order->daemon->server, is_for_all ? NULL : code, line);
    daemon_unlock(order->daemon);
    text_format(order->said.text, sizeof order->said.text, has_room ? "told %u" : "no such room",
                count);
    return has_room;
}

static bool drain(Order *order)
{
    double usual = order->daemon->settings.drain_seconds;
    double seconds = order->seconds >= 0 ? order->seconds
                     : usual > 0         ? usual
                                         : DEFAULT_DRAIN_SECONDS;
    daemon_drain(order->daemon, seconds);
    text_format(order->said.text, sizeof order->said.text,
                "the server stops when its matches are over, or in %.0f s",
                (double)max_int(order->daemon->drain_end_us - clock_now_us(), 0) / SECOND_US);
    return true;
}

static const struct {
    const char *name;
    bool (*obey)(Order *order);
} verbs[] = {
    {"rooms", list_rooms}, {"players", list_players}, {"bans", list_bans}, {"kick", kick},
    {"ban", ban},          {"unban", unban},          {"say", say},        {"drain", drain},
};

static bool obey(Order *order, const json_t *json)
{
    const char *verb = "";
    const char *reason = "";
    if (json_unpack((json_t *)json, "{ss s?s s?s s?s s?s s?F}", "verb", &verb, "operand",
                    &order->operand, "by", &order->by, "room", &order->room, "reason", &reason,
                    "seconds", &order->seconds) != 0 ||
        order->seconds > 1e10) {
        return fail(&order->said, "the order is malformed");
    }
    if (reason[0] != '\0' && !chat_parse(reason, order->reason, &order->said)) {
        return fail(&order->said, "--reason: %s", order->said.text);
    }
    for (size_t i = 0; i < COUNT_OF(verbs); i++) {
        if (strcmp(verb, verbs[i].name) == 0) {
            return verbs[i].obey(order);
        }
    }
    return fail(&order->said, "this server does not know the order \"%s\"", verb);
}

json_t *admin_obey(Daemon *daemon, sqlite3 *database, const json_t *order)
{
    Order read = {daemon, database, "", "", "", .seconds = -1, .rows = must_have(json_array())};
    bool is_done = obey(&read, order);
    if (is_done && read.said.text[0] == '\0') {
        return must_have(json_pack("{so}", "rows", read.rows));
    }
    if (is_done) {
        log_info("admin: %s", read.said.text);
    }
    json_decref(read.rows);
    return must_have(json_pack("{ss}", is_done ? "message" : "error", read.said.text));
}
