/* carom-server admin: sends a request to the server that has the data folder, and shows its answer.
 */
#include "base/duration.h"
#include "base/memory.h"
#include "game/world.h"
#include "server/daemon/admin_socket.h"
#include "server/daemon/backup.h"
#include "server/daemon/commands.h"
#include "server/daemon/text_table.h"

#include <signal.h>
#include <stdio.h>
#include <strings.h>

static const char about[] =
    "Usage: carom-server admin rooms|players|servers|bans|mutes|allowed|reservations [--json]\n"
    "   or: carom-server admin recent|chat [WHO|ADDRESS] [--room CODE] [--limit N] [--json]\n"
    "   or: carom-server admin results [--room CODE] [--limit N] [--json]\n"
    "   or: carom-server admin kick WHO [--reason TEXT]\n"
    "   or: carom-server admin ban|mute|allow WHO|ADDRESS[/BITS] [--by address] [--for TIME]\n"
    "           [--reason TEXT]\n"
    "   or: carom-server admin unban|unmute|disallow WHO|ADDRESS[/BITS]\n"
    "   or: carom-server admin say TEXT [--room CODE]\n"
    "   or: carom-server admin open CODE --mode MODE [--table TABLE] [--score-limit N]\n"
    "           [--players WHO,WHO] [--for TIME]\n"
    "   or: carom-server admin close CODE\n"
    "   or: carom-server admin reload|secret\n"
    "   or: carom-server admin backup DIR\n"
    "   or: carom-server admin drain [--for TIME]\n"
    "   or: carom-server admin drain [SERVER] (on a fleet's front)\n"
    "\n"
    "WHO is a player's name, or their key or at least 6 letters of its start. Except for a kick,\n"
    "they may have left. The server is found by its data folder, so give the --data-dir or the\n"
    "--config that it has. Put -- before a name that starts with a dash.\n";

typedef struct Verb {
    const char *name;
    const char *operand; /* what to ask for; "" if it is optional, or NULL if it takes none */
    const char *options; /* the flags that it accepts, each between spaces */
    void (*shorten)(json_t *row); /* for a table; may be NULL */
} Verb;

typedef struct Arguments {
    const Verb *verb;
    const char *operand, *by, *duration, *reason, *room, *mode, *table, *players;
    int64_t seconds, limit, score_limit;
    bool as_json;
} Arguments;

static void shorten_visitor(json_t *row)
{
    json_object_del(row, "name");
    json_object_del(row, "addresses");
}

static void shorten_reservation(json_t *row)
{
    json_object_del(row, json_is_string(json_object_get(row, "link")) ? "invite" : "link");
}

static void shorten_result(json_t *row)
{
    json_t *seats = json_object_get(row, "seats");
    json_t *players = must_have(json_array());
    for (size_t i = 0; i < json_array_size(seats); i++) {
        const json_t *seat = json_array_get(seats, i);
        const char *name = json_string_value(json_object_get(seat, "name"));
        const char *key = json_string_value(json_object_get(seat, "key"));
        bool has_won = json_equal(json_object_get(seat, "seat"), json_object_get(row, "winner"));
        json_array_append_new(
            players,
            json_sprintf("%s (%.8s) %lld%s", name != NULL ? name : "Bot", key != NULL ? key : "-",
                         (long long)json_integer_value(json_object_get(seat, "score")),
                         has_won ? " won" : ""));
    }
    DateText finished = date_text(json_integer_value(json_object_get(row, "finished_at")));
    json_object_set_new(row, "finished_at", json_string(finished.text));
    json_object_set_new(row, "seats", players);
    json_object_del(row, "ticks");
    json_object_del(row, "winner");
    json_object_del(row, "replay");
}

static const char whom[] = "whom, or which address?";
static const char rule_options[] = " by for reason ";

static const Verb verbs[] = {
    {"rooms", NULL, ""},
    {"players", NULL, ""},
    {"servers", NULL, ""},
    {"recent", "", " room limit ", shorten_visitor},
    {"chat", "", " room limit "},
    {"results", NULL, " room limit ", shorten_result},
    {"kick", "whom?", " reason "},
    {"ban", whom, rule_options},
    {"unban", whom, ""},
    {"bans", NULL, ""},
    {"mute", whom, rule_options},
    {"unmute", whom, ""},
    {"mutes", NULL, ""},
    {"allow", whom, rule_options},
    {"disallow", whom, ""},
    {"allowed", NULL, ""},
    {"say", "what?", " room "},
    {"open", "which room? Give a code of 4 to 12 letters and digits", " mode table players for "},
    {"close", "which room?", ""},
    {"reservations", NULL, "", shorten_reservation},
    {"reload", NULL, ""},
    {"secret", NULL, ""},
    {"backup", "to which folder?", ""},
    {"drain", "", " for "},
};

static bool check_verb(const Arguments *arguments, Error *error)
{
    const Verb *verb = arguments->verb;
    if (verb == NULL) {
        fail(error, "say");
        for (size_t i = 0; i < COUNT_OF(verbs); i++) {
            text_append(error->text, sizeof error->text,
                        i + 1 < COUNT_OF(verbs) ? " %s," : " or %s first", verbs[i].name);
        }
        return false;
    }
    if (arguments->operand != NULL && verb->operand == NULL) {
        return fail(error, "unexpected argument \"%s\"", arguments->operand);
    }
    return arguments->operand != NULL || verb->operand == NULL || verb->operand[0] == '\0' ||
           fail(error, "%s %s", verb->name, verb->operand);
}

/* --score-limit goes with every verb, since it is also a setting of the server. */
static bool check_options(Arguments *arguments, Error *error)
{
    const struct {
        const char *flag;
        bool is_given;
    } options[] = {
        {" by ", arguments->by != NULL},           {" for ", arguments->duration != NULL},
        {" reason ", arguments->reason != NULL},   {" room ", arguments->room != NULL},
        {" mode ", arguments->mode != NULL},       {" table ", arguments->table != NULL},
        {" players ", arguments->players != NULL}, {" limit ", arguments->limit != 0}};
    const Verb *verb = arguments->verb;
    for (size_t i = 0; i < COUNT_OF(options); i++) {
        if (options[i].is_given && strstr(verb->options, options[i].flag) == NULL) {
            return fail(error, "--%sdoes not go with %s", options[i].flag + 1, verb->name);
        }
    }
    if (strcmp(verb->name, "open") == 0 && arguments->mode == NULL && arguments->table == NULL) {
        return fail(error, "open needs a --mode or a --table");
    }
    if (arguments->by != NULL && strcasecmp(arguments->by, "key") != 0 &&
        strcasecmp(arguments->by, "address") != 0) {
        return fail(error, "--by is key or address, not \"%s\"", arguments->by);
    }
    return arguments->duration == NULL ||
           (duration_parse(arguments->duration, &arguments->seconds) && arguments->seconds > 0) ||
           fail(error,
                "--for needs a time of at least a second, such as 90s, 15m, 2h or 7d, and not "
                "\"%s\"",
                arguments->duration);
}

static void show(json_t *answer, const Arguments *arguments)
{
    const char *message = json_string_value(json_object_get(answer, "message"));
    json_t *rows = json_object_get(answer, "rows");
    if (arguments->as_json) {
        json_dumpf(rows != NULL ? rows : answer, stdout, JSON_REAL_PRECISION(6));
        putchar('\n');
    } else if (message != NULL) {
        puts(message);
    } else if (json_array_size(rows) > 0) {
        for (size_t i = 0; arguments->verb->shorten != NULL && i < json_array_size(rows); i++) {
            arguments->verb->shorten(json_array_get(rows, i));
        }
        text_table_print(rows);
    } else {
        log_info("there are none");
    }
}

/* NULL on failure. */
static json_t *ask_server(const Arguments *arguments, const char *folder, Error *error)
{
    const char *const texts[][2] = {{"operand", arguments->operand}, {"by", arguments->by},
                                    {"reason", arguments->reason},   {"room", arguments->room},
                                    {"mode", arguments->mode},       {"table", arguments->table},
                                    {"players", arguments->players}};
    json_t *request = must_have(json_pack(
        "{ss sI sI sI}", "verb", arguments->verb->name, "seconds", (json_int_t)arguments->seconds,
        "limit", (json_int_t)arguments->limit, "score_limit", (json_int_t)arguments->score_limit));
    bool is_ready = true;
    for (size_t i = 0; is_ready && i < COUNT_OF(texts); i++) {
        is_ready = texts[i][1] == NULL ||
                   json_object_set_new(request, texts[i][0], json_string(texts[i][1])) == 0 ||
                   fail(error, "a text is not valid UTF-8");
    }
    json_t *answer = is_ready ? admin_socket_ask(folder, request, error) : NULL;
    const char *problem = json_string_value(json_object_get(answer, "error"));
    if (problem != NULL) {
        fail(error, "%s", problem);
        json_decref(answer);
    }
    json_decref(request);
    return problem == NULL ? answer : NULL;
}

/* This process makes the backup itself, so it needs no server and keeps none busy. */
static json_t *back_up(const char *folder, const char *typed, Error *error)
{
    Path expanded;
    const char *target = path_expand_home(&expanded, typed) ? expanded.text : typed;
    BackupReport report;
    if (!backup_make(folder, target, &report, error)) {
        fail(error, "no backup is made: %s", error->text);
        return NULL;
    }
    return must_have(
        json_pack("{so}", "message",
                  json_sprintf("backed up the keys, a database of %.1f MiB, and replays: %u",
                               (double)report.database_bytes / (1 << 20), report.replays)));
}

static int run(const Arguments *arguments, const Settings *settings)
{
    Path folder;
    Error error = {"a server with no data folder has no admin socket, and nothing to back up"};
    json_t *answer = NULL;
    if (settings_keep_data(settings) && settings_data_folder(settings, &folder, &error)) {
        answer = strcmp(arguments->verb->name, "backup") == 0
                     ? back_up(folder.text, arguments->operand, &error)
                     : ask_server(arguments, folder.text, &error);
    }
    if (answer == NULL) {
        log_error("%s", error.text);
        return EXIT_FAILED;
    }
    show(answer, arguments);
    json_decref(answer);
    return EXIT_OK;
}

int command_admin(int argc, char **argv)
{
    Arguments arguments = {.seconds = -1};
    const Option options[] = {
        {"json", .help = "print the answer as JSON", .flag = &arguments.as_json},
        {"by", "key|address", "what of a player to ban, mute or allow (key)",
         .text = &arguments.by},
        {"for", "TIME", "such as 15m, 2h or 7d: how long it holds (for ever), or a drain's length",
         .text = &arguments.duration},
        {"reason", "TEXT", "what the player is told", .text = &arguments.reason},
        {"room", "CODE", "only this room", .text = &arguments.room},
        {"limit", "N", "list only the latest N (100)", .integer = &arguments.limit, .low = 1,
         .high = 10000},
        {"mode", "MODE", "of a reserved room", .text = &arguments.mode},
        {"table", "TABLE", "of a reserved room (the mode's first)", .text = &arguments.table},
        {"score-limit", "N", "of a reserved room", .integer = &arguments.score_limit, .low = 1,
         .high = MAX_SCORE_LIMIT},
        {"players", "WHO,WHO", "whom a reserved room's seats are for; the others watch",
         .text = &arguments.players},
        {0},
    };
    for (size_t i = 0; argc > 1 && i < COUNT_OF(verbs); i++) {
        arguments.verb = strcmp(argv[1], verbs[i].name) == 0 ? &verbs[i] : arguments.verb;
    }
    /* A server outlives a slip in its config file, and must stay within reach. A reload would fail
     * on it, and a backup might be of the wrong folder. */
    const char *verb = arguments.verb != NULL ? arguments.verb->name : "";
    bool is_reload = strcmp(verb, "reload") == 0;
    const Command command = {
        "carom-server admin",
        about,
        {options},
        .operand = &arguments.operand,
        .bad_lines = is_reload || strcmp(verb, "backup") == 0 ? BAD_LINES_FAIL : BAD_LINES_WARN};
    Settings settings;
    Error error;
    int status = EXIT_OK;
    int skipped = arguments.verb != NULL;
    if (argc > 1 && argv[1][0] != '-' && arguments.verb == NULL) {
        check_verb(&arguments, &error);
        return options_complain(&command, &error);
    }
    if (!settings_read(&settings, &command, argc - skipped, argv + skipped, &status)) {
        return is_reload && status != EXIT_OK ? EXIT_FAILED : status;
    }
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
    return check_verb(&arguments, &error) && check_options(&arguments, &error)
               ? run(&arguments, &settings)
               : options_complain(&command, &error);
}
