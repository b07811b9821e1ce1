#include "server/daemon/fleet_policy.h"

#include "base/hash.h"
#include "base/memory.h"

/* The allow-list and the password are the front's alone to check. */
static const AccessKind shared_kinds[] = {ACCESS_BAN, ACCESS_MUTE};

static void write_settings(MessageList *policy, const ServerConfig *config)
{
    const LiveConfig *live = &config->live;
    FromFront message = {FromFront_settings_tag,
                         .kind.settings = {.is_chat_off = live->is_chat_off,
                                           .chat_kept_s = live->chat_kept_s,
                                           .idle_seconds = live->idle_seconds,
                                           .score_limit = live->score_limit}};
    FleetSettings *settings = &message.kind.settings;
    text_copy(settings->name, sizeof settings->name, live->name);
    text_copy(settings->motd, sizeof settings->motd, live->motd);
    text_copy(settings->page_url, sizeof settings->page_url, config->page_url);
    for (size_t i = 0; i < MAX_MODERATORS && live->moderators[i].text[0] != '\0'; i++) {
        text_copy(settings->moderators[settings->moderators_count++], sizeof(NetFingerprint),
                  live->moderators[i].text);
    }
    message_list_add(policy, FromFront_fields, &message);
}

static void write_rules(MessageList *policy, const AccessList *list, AccessKind kind)
{
    FromFront message = {FromFront_rule_tag, .kind.rule.kind = kind};
    FleetRule *sent = &message.kind.rule;
    int64_t date_s = clock_date_s();
    for (size_t i = 0; i < list->count; i++) {
        const AccessRule *rule = &list->entries[i].rule;
        if (access_rule_is_in_force(rule, date_s)) {
            sent->made_at = rule->made_at;
            sent->expires_at = rule->expires_at;
            text_copy(sent->target, sizeof sent->target, rule->target);
            text_copy(sent->reason, sizeof sent->reason, rule->reason);
            message_list_add(policy, FromFront_fields, &message);
        }
    }
}

static void write_reservations(MessageList *policy, const Server *server)
{
    uint32_t count = 0;
    const Reservation *list = server_reservations(server, &count);
    for (uint32_t i = 0; i < count; i++) {
        FromFront message = {FromFront_reservation_tag,
                             .kind.reservation = {.has_setup = true, .setup = list[i].setup}};
        FleetReservation *sent = &message.kind.reservation;
        text_copy(sent->code, sizeof sent->code, list[i].code);
        for (; sent->players_count < list[i].players.count; sent->players_count++) {
            text_copy(sent->players[sent->players_count], sizeof(NetFingerprint),
                      list[i].players.keys[sent->players_count].text);
        }
        message_list_add(policy, FromFront_fields, &message);
    }
}

static void write_high_scores(MessageList *policy, const BestScores *best)
{
    for (size_t i = 0; i < best->count; i++) {
        FromFront message = {FromFront_high_score_tag,
                             .kind.high_score.score = best->entries[i].score};
        text_copy(message.kind.high_score.table, sizeof message.kind.high_score.table,
                  best->entries[i].table);
        message_list_add(policy, FromFront_fields, &message);
    }
}

void fleet_policy_refresh(MessageList *policy, Daemon *daemon)
{
    if (!daemon->settings.front) {
        return;
    }
    policy->size = 0;
    write_settings(policy, &daemon->config);
    for (size_t i = 0; i < COUNT_OF(shared_kinds); i++) {
        write_rules(policy, &daemon->access[shared_kinds[i]], shared_kinds[i]);
    }
    write_reservations(policy, daemon->server);
    daemon_lock(daemon);
    write_high_scores(policy, archive_best_scores(daemon->folder.archive));
    daemon->front.directory.policy = hash_bytes(policy->data, policy->size, 0);
    daemon_unlock(daemon);
}

static void add_rule(FleetPolicy *policy, const FleetRule *sent)
{
    AccessRule rule = {.made_at = sent->made_at, .expires_at = sent->expires_at};
    text_copy(rule.target, sizeof rule.target, sent->target);
    text_clean(rule.reason, sizeof rule.reason, sent->reason, MAX_CHAT_CHARACTERS);
    if (sent->kind == ACCESS_BAN || sent->kind == ACCESS_MUTE) {
        access_list_append(&policy->access[sent->kind], &rule, false);
    }
}

static void add_reservation(FleetPolicy *policy, const FleetReservation *sent)
{
    Reservation reservation = {.setup = sent->setup, .players.count = sent->players_count};
    text_copy(reservation.code, sizeof reservation.code, sent->code);
    for (pb_size_t i = 0; i < sent->players_count; i++) {
        text_copy(reservation.players.keys[i].text, sizeof(NetFingerprint), sent->players[i]);
    }
    policy->reservations =
        must_grow(policy->reservations, policy->reservation_count, sizeof reservation);
    policy->reservations[policy->reservation_count++] = reservation;
}

void fleet_policy_add(FleetPolicy *policy, const FromFront *message)
{
    if (message->which_kind == FromFront_settings_tag) {
        policy->has_settings = true;
        policy->settings = message->kind.settings;
    } else if (message->which_kind == FromFront_rule_tag) {
        add_rule(policy, &message->kind.rule);
    } else if (message->which_kind == FromFront_reservation_tag) {
        add_reservation(policy, &message->kind.reservation);
    } else if (message->which_kind == FromFront_high_score_tag) {
        best_scores_offer(&policy->best_scores, message->kind.high_score.table,
                          message->kind.high_score.score);
    }
}

static void apply_settings(const FleetSettings *settings, Daemon *daemon)
{
    LiveConfig live = {.is_chat_off = settings->is_chat_off,
                       .chat_kept_s = settings->chat_kept_s,
                       .max_rooms = daemon->config.live.max_rooms,
                       .idle_seconds = settings->idle_seconds,
                       .score_limit = (uint32_t)min_int(settings->score_limit, MAX_SCORE_LIMIT)};
    text_clean(live.name, sizeof live.name, settings->name, MAX_NAME_CHARACTERS);
    text_clean(live.motd, sizeof live.motd, settings->motd, MAX_CHAT_CHARACTERS);
    for (pb_size_t i = 0; i < settings->moderators_count; i++) {
        text_copy(live.moderators[i].text, sizeof(NetFingerprint), settings->moderators[i]);
    }
    daemon_follow_front(daemon, &live);
}

/* Returns the bans that are at least as new as the newest known one. Checking the members against
 * every ban again would hold up a tick. */
static AccessList find_new_bans(const AccessList *bans, const AccessList *known)
{
    int64_t latest = 0;
    for (size_t i = 0; i < known->count; i++) {
        latest = max_int(latest, known->entries[i].rule.made_at);
    }
    AccessList new_bans = {.date_step_s = known->date_step_s};
    for (size_t i = 0; i < bans->count; i++) {
        if (bans->entries[i].rule.made_at >= latest) {
            access_list_append(&new_bans, &bans->entries[i].rule, false);
        }
    }
    return new_bans;
}

void fleet_policy_apply(FleetPolicy *policy, Daemon *daemon)
{
    uint8_t buffer[FleetSettings_size];
    ByteWriter settings = BYTE_WRITER(buffer);
    protobuf_encode(FleetSettings_fields, &policy->settings, &settings);
    uint64_t hash = hash_bytes(settings.data, settings.size, 0);
    /* New settings are sent on to every player, which a new ban is no reason for. */
    if (hash != daemon->fleet.settings_hash) {
        daemon->fleet.settings_hash = hash;
        apply_settings(&policy->settings, daemon);
    }
    AccessList new_bans = find_new_bans(&policy->access[ACCESS_BAN], &daemon->access[ACCESS_BAN]);
    daemon_lock(daemon);
    for (size_t i = 0; i < COUNT_OF(shared_kinds); i++) {
        AccessList old = daemon->access[shared_kinds[i]];
        daemon->access[shared_kinds[i]] = policy->access[shared_kinds[i]];
        daemon->access[shared_kinds[i]].date_step_s = old.date_step_s;
        policy->access[shared_kinds[i]] = old;
    }
    for (size_t i = 0; i < policy->best_scores.count; i++) {
        const BestScore *best = &policy->best_scores.entries[i];
        best_scores_offer(archive_best_scores(daemon->folder.archive), best->table, best->score);
    }
    server_replace_reservations(daemon->server, policy->reservations, policy->reservation_count);
    policy->reservations = NULL;
    server_set_page_url(daemon->server, policy->settings.page_url);
    server_expel(daemon->server, (AccessPolicy){&new_bans, access_list_admits}, NET_ERROR_BANNED);
    server_note_mutes(daemon->server);
    daemon_unlock(daemon);
    access_list_clear(&new_bans);
}

void fleet_policy_clear(FleetPolicy *policy)
{
    for (AccessKind kind = 0; kind < ACCESS_KINDS; kind++) {
        access_list_clear(&policy->access[kind]);
    }
    free(policy->reservations);
    free(policy->best_scores.entries);
}
