#include "server/daemon/admin_access.h"

#include "base/memory.h"
#include "server/daemon/access_changes.h"
#include "server/daemon/player_search.h"
#include "server/daemon/room_control.h"

#include <strings.h>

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
    return access_impose(request->admin, kind, &rule, &request->outcome);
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
               ? access_lift(request->admin, kind, &chosen, &request->outcome)
               : fail(&request->outcome, "\"%s\" fits %u %s; give a target from `admin %s`%s%s",
                      who, matches, kind == ACCESS_ALLOW ? "entries" : access_words[kind].list,
                      access_words[kind].list, matches > 0 ? ":" : "", targets.text);
}
