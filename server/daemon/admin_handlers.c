#include "server/daemon/admin_handlers.h"

#include "base/memory.h"
#include "game/world.h"
#include "proto/carom/user_text.h"
#include "server/daemon/access_changes.h"
#include "server/daemon/admin_access.h"
#include "server/daemon/admin_fleet.h"
#include "server/daemon/admin_reload.h"
#include "server/daemon/admin_reservations.h"
#include "server/daemon/json_views.h"
#include "server/daemon/room_control.h"
#include "server/storage/results_db.h"

enum { DEFAULT_ROWS = 100 };

/* On a front, a row also names its game server. */
static void add_row(json_t *rows, json_t *row, const char *server)
{
    if (server != NULL) {
        json_object_set_new(row, "server", json_string(server));
    }
    json_array_append_new(rows, row);
}

static void add_room(void *context, const RoomInfo *room)
{
    add_row(context, room_as_json(room), room->server);
}

static void add_player(void *context, const MemberInfo *player)
{
    add_row(context,
            json_pack("{ss ss ss so sb ss? si ss}", "key", player->key.text, "address",
                      net_address_text(player->address).text, "room", player->room, "seat",
                      player->seat != NO_SEAT ? json_integer(player->seat) : json_null(),
                      "connected", player->is_connected, "transport", player->transport, "rtt_ms",
                      player->rtt_ms, "name", player->name),
            player->server);
}

static bool list_rooms(AdminRequest *request)
{
    json_t *rows = must_have(json_array());
    control_each_room(request->daemon, add_room, rows);
    return admin_answer_rows(request, rows);
}

static bool list_players(AdminRequest *request)
{
    json_t *rows = must_have(json_array());
    control_each_member(request->daemon, add_player, rows);
    return admin_answer_rows(request, rows);
}

static bool list_audit(AdminRequest *request, char *(*read)(Sql *, const AuditQuery *, Error *))
{
    AuditQuery query = {text_or_null(request->operand), text_or_null(request->room),
                        request->limit};
    archive_flush(request->daemon->folder.archive);
    return admin_answer_rows(
        request, json_from_database(read(&request->admin->sql, &query, &request->outcome),
                                    &request->outcome));
}

static bool list_visitors(AdminRequest *request)
{
    return list_audit(request, audit_db_visitors_json);
}

static bool list_chat(AdminRequest *request)
{
    return list_audit(request, audit_db_chat_json);
}

static bool list_results(AdminRequest *request)
{
    ResultsQuery query = {request->limit, .room = text_or_null(request->room),
                          .is_for_operator = true};
    archive_flush(request->daemon->folder.archive);
    return admin_answer_rows(request, json_from_database(results_db_json(&request->admin->sql,
                                                                         &query, &request->outcome),
                                                         &request->outcome));
}

static bool say(AdminRequest *request)
{
    char line[CHAT_SIZE];
    const char *room = text_or_null(request->room);
    if (!chat_parse(request->operand, line, &request->outcome)) {
        return false;
    }
    if (room != NULL && !control_has_room(request->daemon, room)) {
        return fail(&request->outcome, "no such room");
    }
    uint32_t count = control_say(request->daemon, room, line);
    log_event(&(LogEvent){"say", {{"room", room}, {"text", line}}}, "admin: told %u: %s", count,
              line);
    return admin_done(request, "told %u", count);
}

static bool drain(AdminRequest *request)
{
    if (request->daemon->settings.front || request->operand[0] != '\0') {
        return admin_drain_servers(request);
    }
    daemon_drain(request->daemon, request->seconds >= 0 ? (double)request->seconds
                                                        : daemon_usual_drain(request->daemon));
    return admin_done(request, "the server stops when its matches are over, or in %.0f s",
                      (double)max_int(request->daemon->drain_end_us - clock_now_us(), 0) /
                          SECOND_US);
}

static bool reload(AdminRequest *request)
{
    return admin_reload(request->admin, &request->outcome);
}

static bool show_secret(AdminRequest *request)
{
    const Settings *reloaded = request->admin->reloaded;
    const char *set = (reloaded != NULL ? reloaded : &request->daemon->settings)->results_secret;
    return set == NULL
               ? admin_done(request, "%s",
                            result_poster_default_secret(&request->daemon->config.key).text)
               : fail(&request->outcome, "results are signed with the setting results-secret");
}

/* A verb has either `handle`, or `handle_kind` and its kind. */
static const struct {
    const char *name;
    bool (*handle)(AdminRequest *request);
    bool (*handle_kind)(AdminRequest *request, AccessKind kind);
    AccessKind kind;
} verbs[] = {
    {"rooms", list_rooms},
    {"players", list_players},
    {"servers", admin_list_servers},
    {"recent", list_visitors},
    {"chat", list_chat},
    {"results", list_results},
    {"kick", admin_kick},
    {"bans", NULL, admin_list_rules, ACCESS_BAN},
    {"ban", NULL, admin_add_rule, ACCESS_BAN},
    {"unban", NULL, admin_remove_rule, ACCESS_BAN},
    {"mutes", NULL, admin_list_rules, ACCESS_MUTE},
    {"mute", NULL, admin_add_rule, ACCESS_MUTE},
    {"unmute", NULL, admin_remove_rule, ACCESS_MUTE},
    {"allowed", NULL, admin_list_rules, ACCESS_ALLOW},
    {"allow", NULL, admin_add_rule, ACCESS_ALLOW},
    {"disallow", NULL, admin_remove_rule, ACCESS_ALLOW},
    {"reservations", admin_list_reservations},
    {"open", admin_open_room},
    {"close", admin_close_room},
    {"say", say},
    {"drain", drain},
    {"reload", reload},
    {"secret", show_secret},
};

static bool read_request(AdminRequest *request, const json_t *json, const char **verb)
{
    const char *reason = "";
    const char *room = "";
    double seconds = -1;
    if (json_unpack((json_t *)json, "{ss s?s s?s s?s s?s s?F s?i s?s s?s s?i s?s}", "verb", verb,
                    "operand", &request->operand, "by", &request->by, "room", &room, "reason",
                    &reason, "seconds", &seconds, "limit", &request->limit, "mode", &request->mode,
                    "table", &request->table, "score_limit", &request->score_limit, "players",
                    &request->players) != 0 ||
        seconds > 1e10 || request->limit < 0 || request->score_limit < 0 ||
        request->score_limit > MAX_SCORE_LIMIT) {
        return fail(&request->outcome, "the request is malformed");
    }
    request->seconds = seconds >= 0 ? (int64_t)seconds : -1;
    request->limit = request->limit > 0 ? request->limit : DEFAULT_ROWS;
    if (reason[0] != '\0' && !chat_parse(reason, request->reason, &request->outcome)) {
        return fail(&request->outcome, "--reason: %s", request->outcome.text);
    }
    return room[0] == '\0' || room_code_parse(room, request->room, &request->outcome);
}

/* A fleet's game server keeps no records, and takes its rules from the front. */
static bool is_for_the_front(const char *verb)
{
    static const char *const own[] = {"rooms", "players", "kick", "say", "drain", "reload"};
    bool is_own = false;
    for (size_t i = 0; i < COUNT_OF(own); i++) {
        is_own |= strcmp(verb, own[i]) == 0;
    }
    return !is_own;
}

static bool handle(AdminRequest *request, const char *verb)
{
    if (request->daemon->config.needs_tickets && is_for_the_front(verb)) {
        return fail(&request->outcome,
                    "this server is one of a fleet; give `admin %s` to its front", verb);
    }
    for (size_t i = 0; i < COUNT_OF(verbs); i++) {
        if (strcmp(verb, verbs[i].name) == 0) {
            return verbs[i].handle != NULL ? verbs[i].handle(request)
                                           : verbs[i].handle_kind(request, verbs[i].kind);
        }
    }
    return fail(&request->outcome, "this server does not know the request \"%s\"", verb);
}

json_t *admin_handle_request(Admin *admin, const json_t *request)
{
    access_follow_date(admin);
    AdminRequest parsed = {
        admin, admin->daemon, "", "", "", "", "", .answer = must_have(json_object())};
    const char *verb = "";
    bool is_done = read_request(&parsed, request, &verb) && handle(&parsed, verb);
    fleet_policy_refresh(&admin->fleet_policy, admin->daemon);
    if (!is_done || json_object_size(parsed.answer) == 0) {
        /* A file's name need not be UTF-8. */
        text_clean_in_place(parsed.outcome.text, sizeof parsed.outcome.text,
                            sizeof parsed.outcome.text);
        json_object_set_new(parsed.answer, is_done ? "message" : "error",
                            json_string(parsed.outcome.text));
    }
    return parsed.answer;
}
