/* Only the admin thread changes the reservations, so it reads them without the lock. */
#include "server/daemon/admin_reservations.h"

#include "base/memory.h"
#include "server/daemon/player_search.h"
#include "server/daemon/room_control.h"
#include "server/storage/reservation_db.h"

static bool find_players(AdminRequest *request, PlayerList *players)
{
    char list[1024];
    char *rest = NULL;
    Error *error = &request->outcome;
    bool fits = text_copy(list, sizeof list, request->players);
    for (char *item = strtok_r(list, ",", &rest); item; item = strtok_r(NULL, ",", &rest)) {
        FoundPlayer player;
        if (!fits || players->count == MAX_SEATS) {
            return fail(error, "--players: give at most %d", MAX_SEATS);
        }
        if (!player_search(request->admin, text_trim(item, " "), SEARCH_RECORD_TOO, &player,
                           error)) {
            return fail(error, "--players: %s", error->text);
        }
        if (player_list_has(players, &player.key)) {
            return fail(error, "--players: %s is named twice", player.key.text);
        }
        if (access_list_find(&request->daemon->access[ACCESS_BAN], &player.key, (NetAddress){0}) !=
            NULL) {
            return fail(error, "--players: %s is banned, so the match could never start",
                        player.key.text);
        }
        players->keys[players->count++] = player.key;
    }
    /* A comma with nothing beside it nearly always comes from a shell variable that was not set. */
    uint32_t commas = 0;
    for (const char *c = request->players; *c != '\0'; c++) {
        commas += *c == ',';
    }
    return commas == 0 || commas < players->count || fail(error, "--players: one of them is empty");
}

static json_t *reservation_as_json(const Daemon *daemon, const Reservation *reservation)
{
    const Setup *setup = &reservation->setup;
    Invite invite = daemon_invite(daemon);
    text_copy(invite.room, sizeof invite.room, reservation->code);
    json_t *players = must_have(json_array());
    for (uint32_t i = 0; i < reservation->players.count; i++) {
        json_array_append_new(players, json_string(reservation->players.keys[i].text));
    }
    return must_have(json_pack(
        "{ss ss ss so ss? so ss ss?}", "code", reservation->code, "mode", setup->mode, "table",
        setup->table, "score_limit",
        setup->score_limit != 0 ? json_integer(setup->score_limit) : json_null(), "until",
        reservation->expires_at != 0 ? date_text(reservation->expires_at).text : NULL, "players",
        players, "invite", invite_text(&invite).text, "link",
        daemon->web.gateway != NULL ? invite_link(&invite, daemon->config.page_url).text : NULL));
}

static bool may_reserve(Daemon *daemon, Reservation *reservation, Error *error)
{
    daemon_lock(daemon);
    bool may = reservation_check(reservation, daemon->server, error) &&
               server_may_reserve(daemon->server, reservation->code, error);
    daemon_unlock(daemon);
    return may && (!control_has_room(daemon, reservation->code) ||
                   fail(error, "the room %s is in use; close it first, or choose another code",
                        reservation->code));
}

bool admin_open_room(AdminRequest *request)
{
    Daemon *daemon = request->daemon;
    Error *error = &request->outcome;
    Reservation made = {.setup.score_limit = (uint32_t)request->score_limit,
                        .expires_at =
                            request->seconds >= 0 ? clock_date_s() + request->seconds : 0};
    if (!text_copy(made.setup.mode, sizeof made.setup.mode, request->mode) ||
        !text_copy(made.setup.table, sizeof made.setup.table, request->table)) {
        return fail(error, "the server has no such mode or table");
    }
    if (!room_code_parse(request->operand, made.code, error) ||
        !find_players(request, &made.players) || !may_reserve(daemon, &made, error) ||
        !reservation_db_put(&request->admin->sql, &made, error)) {
        return false;
    }
    daemon_lock(daemon);
    server_reserve(daemon->server, &made);
    daemon_unlock(daemon);
    log_event(
        &(LogEvent){"reserve",
                    {{"room", made.code}, {"mode", made.setup.mode}, {"table", made.setup.table}}},
        "admin: reserved room %s for %s on %s", made.code, made.setup.mode, made.setup.table);
    json_object_update_new(request->answer, reservation_as_json(daemon, &made));
    const char *link = json_string_value(json_object_get(request->answer, "link"));
    json_object_set_new(request->answer, "message",
                        json_sprintf("%s%s%s",
                                     json_string_value(json_object_get(request->answer, "invite")),
                                     link != NULL ? "\n" : "", link != NULL ? link : ""));
    return true;
}

bool admin_close_room(AdminRequest *request)
{
    Daemon *daemon = request->daemon;
    char code[ROOM_CODE_SIZE];
    if (!room_code_parse(request->operand, code, &request->outcome) ||
        !reservation_db_remove(&request->admin->sql, code, &request->outcome)) {
        return false;
    }
    daemon_lock(daemon);
    bool was_there = server_unreserve(daemon->server, code);
    daemon_unlock(daemon);
    was_there |= control_close_room(daemon, code);
    if (!was_there) {
        return fail(&request->outcome, "no room %s is open or reserved", code);
    }
    log_event(&(LogEvent){"unreserve", {{"room", code}}}, "admin: closed room %s", code);
    return admin_done(request, "closed %s", code);
}

bool admin_list_reservations(AdminRequest *request)
{
    uint32_t count = 0;
    const Reservation *list = server_reservations(request->daemon->server, &count);
    json_t *rows = must_have(json_array());
    for (uint32_t i = 0; i < count; i++) {
        json_array_append_new(rows, reservation_as_json(request->daemon, &list[i]));
    }
    return admin_answer_rows(request, rows);
}

/* One that cannot be deleted is loaded at the next start, and ends again. */
void admin_expire_reservations(Admin *admin)
{
    uint32_t count = 0;
    const Reservation *list = server_reservations(admin->daemon->server, &count);
    while (count-- > 0) {
        if (list[count].expires_at == 0 || clock_date_s() < list[count].expires_at) {
            continue;
        }
        char code[ROOM_CODE_SIZE];
        text_copy(code, sizeof code, list[count].code);
        reservation_db_remove(&admin->sql, code, &(Error){0});
        daemon_lock(admin->daemon);
        server_unreserve(admin->daemon->server, code);
        daemon_unlock(admin->daemon);
        log_event(&(LogEvent){"unreserve", {{"room", code}}},
                  "the reservation of room %s has ended", code);
    }
}
