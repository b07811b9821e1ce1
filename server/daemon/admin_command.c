/* carom-server admin: sends a request to the server that has the data folder, and shows its answer.
 */
#include "server/daemon/admin_socket.h"
#include "server/daemon/commands.h"

#include <signal.h>
#include <stdio.h>
#include <strings.h>

static const char about[] =
    "Usage: carom-server admin rooms|players|bans [--json]\n"
    "   or: carom-server admin kick WHO [--reason TEXT]\n"
    "   or: carom-server admin ban WHO|ADDRESS[/BITS] [--by address] [--for TIME] [--reason TEXT]\n"
    "   or: carom-server admin unban WHO|ADDRESS[/BITS]\n"
    "   or: carom-server admin say TEXT [--room CODE]\n"
    "   or: carom-server admin drain [--for TIME]\n"
    "\n"
    "WHO is a player's name, or their key or at least 6 letters of its start. The server is found "
    "by\n"
    "its data folder, so give the --data-dir or the --config that it has.\n";

typedef struct Verb {
    const char *name;
    const char *operand; /* what to ask for, or NULL if it takes none */
    const char *options; /* the flags that it accepts, each between spaces */
} Verb;

static const Verb verbs[] = {
    {"rooms", NULL, ""},
    {"players", NULL, ""},
    {"bans", NULL, ""},
    {"kick", "whom?", " reason "},
    {"ban", "whom, or which address?", " by for reason "},
    {"unban", "whom, or which address?", ""},
    {"say", "what?", " room "},
    {"drain", NULL, " for "},
};

typedef struct Arguments {
    const Verb *verb;
    const char *operand, *by, *duration, *reason, *room;
    double seconds;
    bool as_json;
} Arguments;

/* Parses a number with an optional unit of s, m, h or d. */
static bool parse_duration(const char *text, double *seconds)
{
    static const char units[] = "smhd";
    static const double lengths[] = {1, 60, 3600, 86400};
    char number[32];
    size_t digits = strspn(text, "0123456789.");
    const char *unit = text[digits] != '\0' ? strchr(units, text[digits] | 0x20) : units;
    if (unit == NULL || strlen(text) > digits + 1 ||
        !text_format(number, sizeof number, "%.*s", (int)digits, text) ||
        !text_to_real(number, seconds)) {
        return false;
    }
    *seconds *= lengths[unit - units];
    return *seconds >= 1 && *seconds <= 1e10;
}

static bool check_arguments(Arguments *arguments, Error *error)
{
    if (arguments->verb == NULL) {
        return fail(error, "say rooms, players, kick, ban, unban, bans, say or drain first");
    }
    if ((arguments->operand != NULL) != (arguments->verb->operand != NULL)) {
        return arguments->operand != NULL
                   ? fail(error, "unexpected argument \"%s\"", arguments->operand)
                   : fail(error, "%s %s", arguments->verb->name, arguments->verb->operand);
    }
    const char *const given[][2] = {{" by ", arguments->by},
                                    {" for ", arguments->duration},
                                    {" reason ", arguments->reason},
                                    {" room ", arguments->room}};
    for (size_t i = 0; i < COUNT_OF(given); i++) {
        if (given[i][1] != NULL && strstr(arguments->verb->options, given[i][0]) == NULL) {
            return fail(error, "--%sdoes not go with %s", given[i][0] + 1, arguments->verb->name);
        }
    }
    if (arguments->by != NULL && strcasecmp(arguments->by, "key") != 0 &&
        strcasecmp(arguments->by, "address") != 0) {
        return fail(error, "--by is key or address, not \"%s\"", arguments->by);
    }
    return arguments->duration == NULL ||
           parse_duration(arguments->duration, &arguments->seconds) ||
           fail(error,
                "--for needs a time of at least a second, such as 90s, 15m, 2h or 7d, and not "
                "\"%s\"",
                arguments->duration);
}

/* Formats a JSON value as a table's cell: a list as its items with commas between, and null as a
 * dash. */
static void format_cell(const json_t *value, char *out, size_t size)
{
    size_t count = json_is_array(value) ? json_array_size(value) : 1;
    out[0] = '\0';
    for (size_t i = 0; i < count; i++) {
        const json_t *item = json_is_array(value) ? json_array_get(value, i) : value;
        const char *word =
            json_is_boolean(item) ? (json_is_true(item) ? "yes" : "no") : json_string_value(item);
        text_append(out, size, "%s", i > 0 ? ", " : "");
        if (json_is_integer(item)) {
            text_append(out, size, "%lld", (long long)json_integer_value(item));
        } else {
            text_append(out, size, "%s", word != NULL && word[0] != '\0' ? word : "-");
        }
    }
}

/* Prints one row of the table, or the heading if `row` is NULL. */
static void print_row(json_t *rows, const json_t *row, const int *widths)
{
    char cell[1024];
    const char *key = NULL;
    const json_t *ignored = NULL;
    size_t left = json_object_size(json_array_get(rows, 0));
    json_object_foreach(json_array_get(rows, 0), key, ignored)
    {
        format_cell(json_object_get(row, key), cell, sizeof cell);
        left--;
        printf("%-*s%s", left > 0 ? *widths++ : 0, row != NULL ? cell : key,
               left > 0 ? "  " : "\n");
    }
}

static void print_table(json_t *rows)
{
    enum { MOST_COLUMNS = 16 };
    int widths[MOST_COLUMNS] = {0};
    for (size_t i = 0; i < json_array_size(rows); i++) {
        char cell[1024];
        const char *key = NULL;
        const json_t *value = NULL;
        size_t column = 0;
        json_object_foreach(json_array_get(rows, i), key, value)
        {
            format_cell(value, cell, sizeof cell);
            widths[column] =
                (int)max_int(widths[column], max_int((int64_t)strlen(key), (int64_t)strlen(cell)));
            column += column + 1 < MOST_COLUMNS;
        }
    }
    print_row(rows, NULL, widths);
    for (size_t i = 0; i < json_array_size(rows); i++) {
        print_row(rows, json_array_get(rows, i), widths);
    }
}

static int show(json_t *answer, bool as_json)
{
    const char *problem = json_string_value(json_object_get(answer, "error"));
    const char *message = json_string_value(json_object_get(answer, "message"));
    json_t *rows = json_object_get(answer, "rows");
    if (problem != NULL) {
        log_error("%s", problem);
    } else if (as_json) {
        json_dumpf(rows != NULL ? rows : answer, stdout, 0);
        putchar('\n');
    } else if (message != NULL) {
        puts(message);
    } else if (json_array_size(rows) > 0) {
        print_table(rows);
    } else {
        log_info("there are none");
    }
    return problem != NULL ? EXIT_FAILED : EXIT_OK;
}

static int send_request(const Arguments *arguments, const Settings *settings)
{
    Path folder;
    Error error = {"a text is not valid UTF-8"};
    json_t *request =
        json_pack("{ss ss* ss* ss* ss* sf}", "verb", arguments->verb->name, "operand",
                  arguments->operand, "by", arguments->by, "reason", arguments->reason, "room",
                  arguments->room, "seconds", arguments->seconds);
    bool is_ready = request != NULL &&
                    (arguments->operand == NULL || json_object_get(request, "operand") != NULL) &&
                    (settings_keep_data(settings) ||
                     fail(&error, "a server with no data folder has no admin socket")) &&
                    settings_data_folder(settings, &folder, &error);
    json_t *answer = is_ready ? admin_socket_ask(folder.text, request, &error) : NULL;
    int status = answer != NULL ? show(answer, arguments->as_json) : EXIT_FAILED;
    if (answer == NULL) {
        log_error("%s", error.text);
    }
    json_decref(answer);
    json_decref(request);
    return status;
}

int command_admin(int argc, char **argv)
{
    Arguments arguments = {.seconds = -1};
    const Option options[] = {
        {"json", .help = "print the answer as JSON", .flag = &arguments.as_json},
        {"by", "key|address", "what of a player to ban (key)", .text = &arguments.by},
        {"for", "TIME", "such as 15m, 2h or 7d: a ban's length (for ever), or a drain's",
         .text = &arguments.duration},
        {"reason", "TEXT", "what the player is told", .text = &arguments.reason},
        {"room", "CODE", "say it only there", .text = &arguments.room},
        {0},
    };
    const Command command = {"carom-server admin", about, {options}, .operand = &arguments.operand};
    for (size_t i = 0; argc > 1 && i < COUNT_OF(verbs); i++) {
        arguments.verb = strcmp(argv[1], verbs[i].name) == 0 ? &verbs[i] : arguments.verb;
    }
    Settings settings;
    Error error;
    int status = EXIT_OK;
    int skipped = arguments.verb != NULL;
    if (!settings_read(&settings, &command, argc - skipped, argv + skipped, &status)) {
        return status;
    }
    signal(SIGPIPE, SIG_IGN);
    return check_arguments(&arguments, &error) ? send_request(&arguments, &settings)
                                               : options_complain(&command, &error);
}
