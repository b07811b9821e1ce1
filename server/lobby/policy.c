#include "server/lobby/policy.h"

#include "base/duration.h"
#include "server/lobby/broadcast.h"

enum { MEMBERS_AT_ONCE = 8 };

static bool policy_is_moderator(const Server *server, const NetFingerprint *key)
{
    const NetFingerprint *moderators = server->config.live.moderators;
    for (size_t i = 0; i < MAX_MODERATORS && moderators[i].text[0] != '\0'; i++) {
        if (strcmp(moderators[i].text, key->text) == 0) {
            return true;
        }
    }
    return false;
}

bool policy_allows(const Server *server, const NetJoin *join, Error *error)
{
    const AccessPolicy *access = &server->config.access;
    if (!server->config.live.has_allow_list) {
        return true;
    }
    NetFingerprint key = net_key_fingerprint(&join->key);
    bool is_allowed =
        policy_is_moderator(server, &key) ||
        (access->is_allowed != NULL && access->is_allowed(access->context, &key, join->address));
    for (uint32_t i = 0; !is_allowed && i < server->reservation_count; i++) {
        is_allowed = player_list_has(&server->reservations[i].players, &key);
    }
    return is_allowed || fail(error,
                              "this server admits only those whom its operator has allowed. Send "
                              "them your key, %s",
                              key.text);
}

ToClient policy_message(const Server *server)
{
    const LiveConfig *config = &server->config.live;
    ToClient message = {.which_kind = ToClient_policy_tag,
                        .kind.policy = {.is_chat_off = config->is_chat_off,
                                        .chat_kept_seconds = (uint64_t)config->chat_kept_s}};
    text_copy(message.kind.policy.motd, sizeof message.kind.policy.motd, config->motd);
    return message;
}

static void tell_of_chat(const LiveConfig *config, const Member *member, bool is_new_here)
{
    char text[CHAT_SIZE] = "Chat is on here, and is not kept";
    if (config->is_chat_off) {
        text_copy(text, sizeof text, "Chat is turned off here");
    } else if (config->chat_kept_s > 0) {
        text_format(text, sizeof text, "Chat here is logged, and kept for %s",
                    duration_text(config->chat_kept_s).text);
    } else if (is_new_here) {
        return;
    }
    member_send_notice(member, text);
}

static void bring_up_to_date(const Server *server, Member *member)
{
    const LiveConfig *config = &server->config.live;
    uint32_t known = member->policy_version;
    ToClient message = policy_message(server);
    member_send(member, &message);
    if (known < server->motd_version && config->motd[0] != '\0') {
        member_send_notice(member, config->motd);
    }
    if (known < server->chat_version) {
        tell_of_chat(config, member, known == 0);
    }
    member->policy_version = server->policy_version;
}

void policy_greet(const Server *server, Member *member)
{
    member->is_moderator = policy_is_moderator(server, &member->fingerprint);
    member_send_tables(member, server->config.catalog);
    bring_up_to_date(server, member);
}

void policy_change(Server *server, const LiveConfig *config, bool has_new_tables)
{
    const LiveConfig *old = &server->config.live;
    uint32_t version = ++server->policy_version;
    bool has_new_chat =
        old->is_chat_off != config->is_chat_off || old->chat_kept_s != config->chat_kept_s;
    server->motd_version = strcmp(old->motd, config->motd) != 0 ? version : server->motd_version;
    server->chat_version = has_new_chat ? version : server->chat_version;
    server->tables_version = has_new_tables ? version : server->tables_version;
    server->has_uninformed = true;
    server->config.live = *config;
    for (Room *room = server->rooms; room != NULL; room = room->next) {
        for (Member *member = room->members; member != NULL; member = member->next) {
            bool is_moderator = policy_is_moderator(server, &member->fingerprint);
            room->roster_changed |=
                is_moderator != member->is_moderator || (has_new_tables && member->vote != NULL);
            member->is_moderator = is_moderator;
            member->vote = has_new_tables ? NULL : member->vote;
        }
    }
}

void policy_catch_up(Server *server)
{
    uint32_t left = MEMBERS_AT_ONCE;
    for (Room *room = server->rooms; server->has_uninformed && room != NULL; room = room->next) {
        for (Member *member = room->members; member != NULL; member = member->next) {
            if (member->policy_version == server->policy_version || !member_is_connected(member)) {
                continue;
            }
            if (left-- == 0) {
                return;
            }
            if (member->policy_version < server->tables_version) {
                member_send_tables(member, server->config.catalog);
            }
            bring_up_to_date(server, member);
        }
    }
    server->has_uninformed = false;
}
