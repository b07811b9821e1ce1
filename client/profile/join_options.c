#include "client/profile/join_options.h"

#include "base/log.h"
#include "client/profile/link_option.h"
#include "proto/carom/user_text.h"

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

static bool check_room(JoinOptions *options, Error *error)
{
    Join *join = &options->join;
    if (options->room != NULL && !room_code_parse(options->room, join->room, error)) {
        return fail(error, "--room: %s", error->text);
    }
    if (options->invite.room[0] == '\0') {
        return true;
    }
    if (options->room != NULL && strcasecmp(options->room, options->invite.room) != 0) {
        return fail(error, "the invite is for room %s, but --room says %s", options->invite.room,
                    join->room);
    }
    join->join_only = true;
    return text_copy(join->room, sizeof join->room, options->invite.room);
}

static bool check_options(JoinOptions *options, Error *error)
{
    Join *join = &options->join;
    join->spectate = options->spectate;
    if (options->address != NULL && !invite_parse(options->address, &options->invite, error)) {
        return false;
    }
    if (options->name != NULL && !name_parse(options->name, join->name, error)) {
        return fail(error, "--name: %s", error->text);
    }
    if (options->mode != NULL && !text_copy(join->mode, sizeof join->mode, options->mode)) {
        return fail(error, "--mode: there is no mode \"%s\"", options->mode);
    }
    if (options->table != NULL && strpbrk(options->table, "./") != NULL) {
        options->table_file = options->table;
    } else if (options->table != NULL &&
               !text_copy(join->table, sizeof join->table, options->table)) {
        return fail(error, "--table: there is no table \"%s\"", options->table);
    }
    if (options->table_file != NULL && options->address != NULL) {
        return fail(error,
                    "--table: a file can only be played offline; on a server, give a table's name");
    }
    if (options->bot != NULL && !bot_level_parse(options->bot, &join->bot_level, error)) {
        return fail(error, "--bot %s", error->text);
    }
    if (options->link != NULL && !link_option_parse(options->link, &options->conditions, error)) {
        return fail(error, "--link: %s", error->text);
    }
    return check_room(options, error);
}

static bool read_password(JoinOptions *options, Error *error)
{
    return options->password_file == NULL ||
           password_load(options->password_file, &options->password, error);
}

bool join_options_read(JoinOptions *options, const Command *own, int argc, char **argv,
                       int *exit_status)
{
    *options = (JoinOptions){0};
    const Option shared[] = {
        {"name", "TEXT", "the name that others see", .text = &options->name},
        {"mode", "MODE", "pong, pinball, duel, arena or race (pong)", .text = &options->mode},
        {"table", "NAME", "the table to play on; in an offline game, also a FILE.json",
         .text = &options->table},
        {"bot", "LEVEL", "easy, normal or hard, in a room that you open (normal)",
         .text = &options->bot},
        {"room", "CODE", "join this room, or open it as a private one", .text = &options->room},
        {"spectate", .help = "watch the room, or else the busiest public one",
         .flag = &options->spectate},
        {"password-file", "FILE", "the server's password, on one line",
         .text = &options->password_file},
        {"profile", "DIR", "where keys, scores and replays are kept (~/.local/share/carom)",
         .text = &options->profile},
        {"trust-new-key", .help = "accept that the server's key has changed",
         .flag = &options->trust_new_key},
        {"link", "SPEC", "simulate a bad link: rtt=MS,jitter=MS,loss=PERCENT,kbit=N",
         .text = &options->link},
        {"record", "FILE.carom", "write a replay of what you play or watch",
         .text = &options->record},
        {"seconds", "N", "leave after this long", .real = &options->seconds, .low = 0.001,
         .high = 1e7},
        {0},
    };
    const Command command = {
        own->name, own->about, {shared, own->tables[0]}, .operand = &options->address};
    if (!options_read(&command, argc, argv, exit_status)) {
        return false;
    }
    Error error;
    if (!check_options(options, &error)) {
        *exit_status = options_complain(&command, &error);
        return false;
    }
    if (!read_password(options, &error)) {
        log_error("%s", error.text);
        *exit_status = EXIT_FAILED;
        return false;
    }
    return true;
}
