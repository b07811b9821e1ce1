#include "client/app/config/arguments.h"

#include <ctype.h>
#include <strings.h>

static const char about[] =
    "Usage: carom [ADDRESS] [OPTIONS]\n"
    "   or: carom replay FILE [OPTIONS]\n"
    "\n"
    "Opens Carom. With an ADDRESS it goes straight to that server, and with --mode to a game\n"
    "against bots.\n"
    "ADDRESS is HOST[:PORT] or an invite, carom://HOST[:PORT][/ROOM][#KEY], or a link.\n"
    "The controls are shown in the game, and Esc opens its menu.\n";

static bool read_for_playing(Arguments *arguments, int argc, char **argv, int *status)
{
    const Option options[] = {
        {"autoplay", .help = "let the autopilot play", .flag = &arguments->autoplay},
        {"replay", "NAME", "watch the server's replay of this name, and join nothing",
         .text = &arguments->server_replay},
        {"json", .help = "print carom-bot's JSON object on leaving a game",
         .flag = &arguments->prints_json},
        {"screenshot", "FILE.bmp", "save the last frame on exit",
         .text = &arguments->screenshot_path},
        {"input-log", "FILE", "write down the screens, the key presses and each tick",
         .text = &arguments->input_log_path},
        {0},
    };
    const Command command = {"carom", about, .tables = {options}};
    const JoinOptions *join = &arguments->options;
    if (!join_options_read(&arguments->options, &command, argc, argv, status)) {
        return false;
    }
    if (join->address == NULL &&
        (join->spectate || join->room != NULL || arguments->server_replay != NULL)) {
        *status = options_complain(
            &command, &(Error){"--room, --spectate and --replay need a server's address"});
        return false;
    }
    arguments->skips_title = join->address != NULL || join->mode != NULL || join->table != NULL ||
                             join->bot != NULL || join->record != NULL || arguments->autoplay;
    return true;
}

static const char replay_about[] =
    "Usage: carom replay FILE [OPTIONS]\n"
    "\n"
    "Plays a replay. So does dropping the file on the game's window.\n";

static bool read_for_watching(Arguments *arguments, int argc, char **argv, int *status)
{
    const Option options[] = {
        {"seconds", "N", "quit after this long", .real = &arguments->options.seconds, .low = 0.001,
         .high = 1e7},
        {"screenshot", "FILE.bmp", "save the last frame on exit",
         .text = &arguments->screenshot_path},
        {"profile", "DIR", "where the settings are kept", .text = &arguments->options.profile},
        {"input-log", "FILE", "write down the screens", .text = &arguments->input_log_path},
        {0},
    };
    const Command command = {
        "carom replay", replay_about, {options}, .operand = &arguments->replay_path};
    if (!options_read(&command, argc, argv, status)) {
        return false;
    }
    if (arguments->replay_path == NULL) {
        *status = options_complain(&command, &(Error){"which file?"});
    }
    return arguments->replay_path != NULL;
}

/* A desktop starts the game with a link as its first argument, and nobody reads its stderr. */
static bool has_bad_link(Arguments *arguments, int argc, char **argv)
{
    Error cause;
    if (argc < 2 || strncasecmp(argv[1], "carom:", strlen("carom:")) != 0 ||
        isdigit((unsigned char)argv[1][strlen("carom:")]) ||
        invite_parse(argv[1], &(Invite){0}, &cause)) {
        return false;
    }
    fail(&arguments->bad_link, "this link is not right: %s", cause.text);
    return true;
}

bool arguments_read(Arguments *arguments, int argc, char **argv, int *status)
{
    *arguments = (Arguments){0};
    if (has_bad_link(arguments, argc, argv)) {
        bool is_read = read_for_playing(arguments, argc - 1, argv + 1, status);
        arguments->skips_title = false;
        return is_read;
    }
    return argc > 1 && strcmp(argv[1], "replay") == 0
               ? read_for_watching(arguments, argc - 1, argv + 1, status)
               : read_for_playing(arguments, argc, argv, status);
}
