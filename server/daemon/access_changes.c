#include "server/daemon/access_changes.h"

#include "server/daemon/room_control.h"

const AccessWords access_words[ACCESS_KINDS] = {
    [ACCESS_BAN] = {"ban", "banned", "unban", "unbanned", "bans"},
    [ACCESS_MUTE] = {"mute", "muted", "unmute", "unmuted", "mutes"},
    [ACCESS_ALLOW] = {"allow", "allowed", "disallow", "disallowed", "allowed"},
};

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

bool access_impose(Admin *admin, AccessKind kind, const AccessRule *rule, Error *outcome)
{
    Daemon *daemon = admin->daemon;
    if (access_list_outlasts(&daemon->access[kind], rule)) {
        return fail(outcome, "%s is %s for longer already; %s it first", rule->target,
                    access_words[kind].done, access_words[kind].undo);
    }
    Error cause;
    bool is_stored = admin->sql.database == NULL || access_db_put(&admin->sql, kind, rule, &cause);
    daemon_lock(daemon);
    access_list_add(&daemon->access[kind], rule, true);
    server_note_mutes(daemon->server);
    daemon_unlock(daemon);
    uint32_t removed = kind == ACCESS_BAN ? expel_banned(daemon, rule) : 0;

    bool has_name = rule->name[0] != '\0';
    fail(outcome, "%s %s%s%s%s%s%s", access_words[kind].done, rule->target, has_name ? " (" : "",
         rule->name, has_name ? ")" : "", rule->expires_at != 0 ? " until " : "",
         rule->expires_at != 0 ? date_text(rule->expires_at).text : "");
    if (kind == ACCESS_BAN) {
        text_append(outcome->text, sizeof outcome->text, "; %u removed", removed);
    } else if (kind == ACCESS_ALLOW && !daemon->config.live.has_allow_list) {
        text_append(outcome->text, sizeof outcome->text, "; the setting allow-list is off");
    }
    log_rule(access_words[kind].verb, rule, outcome->text);
    return is_stored ||
           fail(outcome, "the %s holds only until the server stops, since it cannot be stored: %s",
                access_words[kind].verb, cause.text);
}

bool access_lift(Admin *admin, AccessKind kind, const AccessRule *rule, Error *outcome)
{
    if (admin->sql.database != NULL &&
        !access_db_remove(&admin->sql, kind, rule->target, outcome)) {
        return false;
    }
    daemon_lock(admin->daemon);
    access_list_remove(&admin->daemon->access[kind], rule->target);
    server_note_mutes(admin->daemon->server);
    daemon_unlock(admin->daemon);
    fail(outcome, "%s %s", access_words[kind].undone, rule->target);
    log_rule(access_words[kind].undo, rule, outcome->text);
    return true;
}

void access_follow_date(Admin *admin)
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
                log_error("the date has been set, and a %s keeps its old end: %s",
                          access_words[kind].verb, error.text);
            }
        }
    }
}
