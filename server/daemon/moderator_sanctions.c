#include "server/daemon/moderator_sanctions.h"

#include "server/daemon/access_changes.h"
#include "server/daemon/room_control.h"

/* A moderator can lift a moderator's mute, and not the operator's. */
static bool has_moderators_mute(const Daemon *daemon, const NetFingerprint *key)
{
    const AccessEntry *mute = access_list_find(&daemon->access[ACCESS_MUTE], key, (NetAddress){0});
    return mute != NULL && mute->rule.author.text[0] != '\0';
}

/* The moderator is told nothing of the server's files. */
void moderator_sanction_impose(Admin *admin, const SanctionRequest *sanction)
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
    } else if ((lifts ? access_lift : access_impose)(admin, kind, &rule, &outcome)) {
        text_format(line, sizeof line, "You have %s %s",
                    lifts ? access_words[kind].undone : access_words[kind].done, rule.name);
    } else {
        log_warning("a moderator's command: %s", outcome.text);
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

void moderator_sanctions_drain(Admin *admin)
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
            moderator_sanction_impose(admin, &first);
        }
    }
}
