#include "server/daemon/admin_access.h"

#include "base/memory.h"
#include "server/daemon/player_search.h"
#include "server/daemon/room_control.h"

#include <strings.h>

static const struct {
    const char *verb, *done, *undo, *undone, *list;
} words[ACCESS_KINDS] = {
    [ACCESS_BAN] = {"ban", "banned", "unban", "unbanned", "bans"},
    [ACCESS_MUTE] = {"mute", "muted", "unmute", "unmuted", "mutes"},
    [ACCESS_ALLOW] = {"allow", "allowed", "disallow", "disallowed", "allowed"},
};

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

bool admin_kick(AdminRequest *request)
{
    FoundPlayer player;
    if (!player_search(request->admin, request->operand, SEARCH_PRESENT, &player,
                       &request->outcome)) {
        return false;
    }
    uint32_t count =
        control_expel(request->daemon,
                      (AccessPolicy){&(Kick){player.key, request->reason}, admits_all_but_kicked},
                      NET_ERROR_KICKED);
    if (count == 0) {
        return fail(&request->outcome, "nobody here has the key %s", player.key.text);
    }
    log_event(&(LogEvent){"kick",
                          {{"name", player.name},
                           {"key", player.key.text},
                           {"by", "operator"},
                           {"reason", text_or_null(request->reason)}}},
              "admin: kicked %s (%s)", player.name, player.key.text);
    return admin_done(request, "kicked %s", player.name);
}

bool admin_list_rules(AdminRequest *request, AccessKind kind)
{
    const AccessList *list = &request->daemon->access[kind];
    json_t *rows = must_have(json_array());
    for (size_t i = 0; i < list->count; i++) {
        const AccessRule *rule = &list->entries[i].rule;
        if (access_rule_is_in_force(rule, clock_date_s())) {
            json_array_append_new(
                rows, json_pack("{ss ss ss? ss ss ss}", "target", rule->target, "since",
                                date_text(rule->made_at).text, "until",
                                rule->expires_at != 0 ? date_text(rule->expires_at).text : NULL,
                                "name", rule->name, "reason", rule->reason, "by",
                                rule->author.text[0] != '\0' ? rule->author.text : "operator"));
        }
    }
    return admin_answer_rows(request, rows);
}

/* Logs the making or the lifting of a rule. Only those fields of `rule` are logged that are set. */
static void log_rule(const char *event, const AccessRule *rule, const char *message)
{
    bool is_key = net_fingerprint_parse(rule->target, &(NetFingerprint){0});
    bool is_moderator = rule->author.text[0] != '\0';
    DateText until = date_text(rule->expires_at);
    log_event(&(LogEvent){event,
                          {{is_key ? "key" : "address", rule->target},
                           {"name", text_or_null(rule->name)},
                           {"until", rule->expires_at != 0 ? until.text : NULL},
                           {"reason", text_or_null(rule->reason)},
                           {"by", is_moderator ? rule->author.text : "operator"}}},
              "%s%s: %s", is_moderator ? "moderator " : "admin", rule->author.text, message);
}

/* By the new rule alone, since a fleet's players times its bans would hold the lock for long. */
static uint32_t expel_banned(Daemon *daemon, const AccessRule *ban)
{
    AccessList only = {.date_step_s = daemon->access[ACCESS_BAN].date_step_s};
    access_list_append(&only, ban, false);
    uint32_t count =
        control_expel(daemon, (AccessPolicy){&only, access_list_admits}, NET_ERROR_BANNED);
    access_list_clear(&only);
    return count;
}

/* Writes what was done, or what went wrong, to `outcome`. */
static bool impose(Admin *admin, AccessKind kind, const AccessRule *rule, Error *outcome)
{
    Daemon *daemon = admin->daemon;
    if (access_list_outlasts(&daemon->access[kind], rule)) {
        return fail(outcome, "%s is %s for longer already; %s it first", rule->target,
                    words[kind].done, words[kind].undo);
    }
    Error cause;
    bool is_stored = admin->sql.database == NULL || access_db_put(&admin->sql, kind, rule, &cause);
    daemon_lock(daemon);
    access_list_add(&daemon->access[kind], rule, true);
    server_note_mutes(daemon->server);
    daemon_unlock(daemon);
    uint32_t removed = kind == ACCESS_BAN ? expel_banned(daemon, rule) : 0;

    bool has_name = rule->name[0] != '\0';
    fail(outcome, "%s %s%s%s%s%s%s", words[kind].done, rule->target, has_name ? " (" : "",
         rule->name, has_name ? ")" : "", rule->expires_at != 0 ? " until " : "",
         rule->expires_at != 0 ? date_text(rule->expires_at).text : "");
    if (kind == ACCESS_BAN) {
        text_append(outcome->text, sizeof outcome->text, "; %u removed", removed);
    } else if (kind == ACCESS_ALLOW && !daemon->config.live.has_allow_list) {
        text_append(outcome->text, sizeof outcome->text, "; the setting allow-list is off");
    }
    log_rule(words[kind].verb, rule, outcome->text);
    return is_stored ||
           fail(outcome, "the %s holds only until the server stops, since it cannot be stored: %s",
                words[kind].verb, cause.text);
}

static bool lift(Admin *admin, AccessKind kind, const AccessRule *rule, Error *outcome)
{
    if (admin->sql.database != NULL &&
        !access_db_remove(&admin->sql, kind, rule->target, outcome)) {
        return false;
    }
    daemon_lock(admin->daemon);
    access_list_remove(&admin->daemon->access[kind], rule->target);
    server_note_mutes(admin->daemon->server);
    daemon_unlock(admin->daemon);
    fail(outcome, "%s %s", words[kind].undone, rule->target);
    log_rule(words[kind].undo, rule, outcome->text);
    return true;
}

static bool choose_target(AdminRequest *request, AccessKind kind, AccessRule *rule)
{
    Error *error = &request->outcome;
    FoundPlayer player;
    if (access_parse_range(request->operand, rule->target)) {
        return !player_search_is_name(request->admin, request->operand, &player) ||
               fail(error, "\"%s\" is also the name of the player %s; %s that key first",
                    request->operand, player.key.text, kind == ACCESS_BAN ? "ban" : "kick");
    }
    if (!player_search(request->admin, request->operand, SEARCH_RECORD_TOO, &player, error)) {
        return player.key.text[0] == '\0' &&
               fail(error, "%s, and it is no ADDRESS or ADDRESS/BITS", error->text);
    }
    text_copy(rule->name, sizeof rule->name, player.name);
    if (strcasecmp(request->by, "address") != 0) {
        return text_copy(rule->target, sizeof rule->target, player.key.text);
    }
    return player.address.family != NET_FAMILY_NONE
               ? access_range_of_player(player.address, rule->target)
               : fail(error, "that player's address is not known");
}

bool admin_add_rule(AdminRequest *request, AccessKind kind)
{
    AccessRule rule = {.made_at = clock_date_s()};
    rule.expires_at = request->seconds >= 0 ? rule.made_at + request->seconds : 0;
    text_copy(rule.reason, sizeof rule.reason, request->reason);
    if (!choose_target(request, kind, &rule)) {
        return false;
    }
    /* A rule that is only made longer keeps its reason. */
    const AccessList *list = &request->daemon->access[kind];
    for (size_t i = 0; rule.reason[0] == '\0' && i < list->count; i++) {
        const AccessRule *old = &list->entries[i].rule;
        if (strcmp(old->target, rule.target) == 0 && access_rule_is_in_force(old, rule.made_at)) {
            text_copy(rule.reason, sizeof rule.reason, old->reason);
        }
    }
    return impose(request->admin, kind, &rule, &request->outcome);
}

/* Counts the rules whose target or name is meant, and sets `chosen` to the last. */
static uint32_t find_rules(const AccessList *list, const char *who, AccessRule *chosen,
                           Error *targets)
{
    char range[ACCESS_TARGET_SIZE] = "";
    uint32_t matches = 0;
    access_parse_range(who, range);
    for (size_t i = 0; i < list->count; i++) {
        const AccessRule *rule = &list->entries[i].rule;
        bool is_target = list->entries[i].is_range ? strcmp(range, rule->target) == 0
                                                   : player_search_starts_key(who, rule->target);
        if (is_target || (player_search_looks_like(who, rule->name) &&
                          access_rule_is_in_force(rule, clock_date_s()))) {
            matches++;
            text_copy(chosen->target, sizeof chosen->target, rule->target);
            text_copy(chosen->name, sizeof chosen->name, rule->name);
            text_append(targets->text, sizeof targets->text, " %s", rule->target);
        }
    }
    return matches;
}

bool admin_remove_rule(AdminRequest *request, AccessKind kind)
{
    const AccessList *list = &request->daemon->access[kind];
    const char *who = request->operand;
    AccessRule chosen = {0};
    Error targets = {0};
    FoundPlayer player;
    uint32_t matches = find_rules(list, who, &chosen, &targets);
    /* The rule may be under another name of the same key. */
    if (matches == 0 &&
        player_search(request->admin, who, SEARCH_RECORD_TOO, &player, &(Error){0})) {
        matches = find_rules(list, player.key.text, &chosen, &targets);
    }
    return matches == 1
               ? lift(request->admin, kind, &chosen, &request->outcome)
               : fail(&request->outcome, "\"%s\" fits %u %s; give a target from `admin %s`%s%s",
                      who, matches, kind == ACCESS_ALLOW ? "entries" : words[kind].list,
                      words[kind].list, matches > 0 ? ":" : "", targets.text);
}

/* A moderator can lift a moderator's mute, and not the operator's. */
static bool has_moderators_mute(const Daemon *daemon, const NetFingerprint *key)
{
    const AccessEntry *mute = access_list_find(&daemon->access[ACCESS_MUTE], key, (NetAddress){0});
    return mute != NULL && mute->rule.author.text[0] != '\0';
}

/* The moderator is told nothing of the server's files. */
void admin_impose_sanction(Admin *admin, const SanctionRequest *sanction)
{
    AccessKind kind = sanction->kind == SANCTION_BAN ? ACCESS_BAN : ACCESS_MUTE;
    AccessRule rule = {.made_at = clock_date_s(), .author = sanction->moderator};
    rule.expires_at = sanction->seconds > 0 ? rule.made_at + sanction->seconds : 0;
    text_copy(rule.target, sizeof rule.target, sanction->key.text);
    text_copy(rule.name, sizeof rule.name, sanction->name);
    bool lifts = sanction->kind == SANCTION_UNMUTE;
    if (!lifts) {
        text_format(rule.reason, sizeof rule.reason, "by the moderator %s",
                    sanction->moderator_name);
    }
    Error outcome;
    char line[CHAT_SIZE];
    if (lifts && !has_moderators_mute(admin->daemon, &sanction->key)) {
        text_format(line, sizeof line,
                    "No moderator has muted %s. Only the operator can lift their own mute",
                    rule.name);
    } else if ((lifts ? lift : impose)(admin, kind, &rule, &outcome)) {
        text_format(line, sizeof line, "You have %s %s",
                    lifts ? words[kind].undone : words[kind].done, rule.name);
    } else {
        log_warning("a moderator's order: %s", outcome.text);
        text_copy(line, sizeof line, "That did not work in full; the server's log says why");
    }
    control_tell(admin->daemon, &sanction->moderator, line);
}

static void pass_to_front(Daemon *daemon, const SanctionRequest *sanction)
{
    daemon_lock(daemon);
    outbox_add_sanction(&daemon->outbox, sanction, clock_now_us());
    daemon_unlock(daemon);
    if (!daemon->fleet.reaches_front) {
        control_tell(daemon, &sanction->moderator,
                     "Part of the server is down, so that takes effect when it is back. You can "
                     "still remove them from this room");
    }
}

void admin_impose_sanctions(Admin *admin)
{
    Daemon *daemon = admin->daemon;
    while (daemon->sanction_count > 0) {
        daemon_lock(daemon);
        SanctionRequest first = daemon->sanctions[0];
        memmove(daemon->sanctions, daemon->sanctions + 1, --daemon->sanction_count * sizeof first);
        daemon_unlock(daemon);
        if (daemon->config.needs_tickets) {
            pass_to_front(daemon, &first);
        } else {
            admin_impose_sanction(admin, &first);
        }
    }
}

void admin_follow_date(Admin *admin)
{
    for (AccessKind kind = 0; kind < ACCESS_KINDS; kind++) {
        AccessList *list = &admin->daemon->access[kind];
        daemon_lock(admin->daemon);
        bool was_set = access_list_follow_date(list, clock_date_step_s());
        daemon_unlock(admin->daemon);
        for (size_t i = 0; was_set && admin->sql.database != NULL && i < list->count; i++) {
            Error error;
            if (list->entries[i].is_new &&
                !access_db_put(&admin->sql, kind, &list->entries[i].rule, &error)) {
                log_error("the date has been set, and a %s keeps its old end: %s", words[kind].verb,
                          error.text);
            }
        }
    }
}
