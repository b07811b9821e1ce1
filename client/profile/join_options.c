#include "client/profile/join_options.h"

#include "base/log.h"
#include "proto/carom/secrets.h"

#include <strings.h>

const char *bot_level_name(int32_t level)
{
    return level < 0 ? "easy" : level > 0 ? "hard" : "normal";
}

bool bot_level_parse(const char *text, int32_t *level, Error *error)
{
    for (int32_t each = -1; each <= 1; each++) {
        if (strcasecmp(text, bot_level_name(each)) == 0) {
            *level = each;
            return true;
        }
    }
    return fail(error, "is easy, normal or hard, not \"%s\"", text);
}

static bool check_room(JoinOptions *w, Error *error)
{
    Join *join = &w->join;
    if (w->room != NULL && !room_code_parse(w->room, join->room, error)) {
        return fail(error, "--room: %s", error->text);
    }
    if (w->invite.room[0] == '\0') {
        return true;
    }
    if (w->room != NULL && strcasecmp(w->room, w->invite.room) != 0) {
        return fail(error, "the invite is for room %s, but --room says %s", w->invite.room,
                    join->room);
    }
    join->join_only = true;
    return text_copy(join->room, sizeof join->room, w->invite.room);
}

static bool check_options(JoinOptions *w, Error *error)
{
    Join *join = &w->join;
    join->spectate = w->spectate;
    if (w->address != NULL && !invite_parse(w->address, &w->invite, error)) {
        return false;
    }
    if (w->name != NULL && !name_parse(w->name, join->name, error)) {
        return fail(error, "--name: %s", error->text);
    }
    if (w->mode != NULL && !text_copy(join->mode, sizeof join->mode, w->mode)) {
        return fail(error, "--mode: there is no mode \"%s\"", w->mode);
    }
    if (w->table != NULL && strpbrk(w->table, "./") != NULL) {
        w->table_file = w->table;
    } else if (w->table != NULL && !text_copy(join->table, sizeof join->table, w->table)) {
        return fail(error, "--table: there is no table \"%s\"", w->table);
    }
    if (w->table_file != NULL && w->address != NULL) {
        return fail(error,
                    "--table: a file can only be played offline; on a server, give a table's name");
    }
    if (w->bot != NULL && !bot_level_parse(w->bot, &join->bot_level, error)) {
        return fail(error, "--bot %s", error->text);
    }
    if (w->link != NULL && !weather_parse(w->link, &w->weather, error)) {
        return fail(error, "--link: %s", error->text);
    }
    return check_room(w, error);
}

static bool read_password(JoinOptions *w, Error *error)
{
    Password password = {0};
    return w->password_file == NULL ||
           (password_load(w->password_file, &password, error) &&
            text_copy(w->join.password, sizeof w->join.password, password.text));
}

bool join_options_read(JoinOptions *options, const Command *own, int argc, char **argv,
                       int *exit_status)
{
    JoinOptions *w = options;
    *w = (JoinOptions){0};
    const Option shared[] = {
        {"name", "TEXT", "the name that others see", .text = &w->name},
        {"mode", "MODE", "pong, pinball, duel or arena (pong)", .text = &w->mode},
        {"table", "NAME", "the table to play on; offline, also a FILE.json", .text = &w->table},
        {"bot", "LEVEL", "easy, normal or hard, in a room that you open (normal)", .text = &w->bot},
        {"room", "CODE", "join this room, or open it as a private one", .text = &w->room},
        {"spectate", .help = "watch the room, or else the busiest public one",
         .flag = &w->spectate},
        {"password-file", "FILE", "the server's password, on one line", .text = &w->password_file},
        {"profile", "DIR", "where keys, scores and replays are kept (~/.local/share/carom)",
         .text = &w->profile},
        {"trust-new-key", .help = "accept that the server's key has changed",
         .flag = &w->trust_new_key},
        {"link", "SPEC", "simulate a bad link: rtt=MS,jitter=MS,loss=PERCENT", .text = &w->link},
        {"record", "FILE.carom", "write a replay of what you play or watch", .text = &w->record},
        {"seconds", "N", "leave after this long", .real = &w->seconds, .low = 0.001, .high = 1e7},
        {0},
    };
    const Command command = {
        own->name, own->about, {shared, own->tables[0]}, .operand = &w->address};
    if (!options_read(&command, argc, argv, exit_status)) {
        return false;
    }
    Error error;
    if (!check_options(w, &error)) {
        *exit_status = options_complain(&command, &error);
        return false;
    }
    if (!read_password(w, &error)) {
        log_error("%s", error.text);
        *exit_status = EXIT_FAILED;
        return false;
    }
    return true;
}
