#include "base/options.h"

#include "base/files.h"
#include "base/memory.h"
#include "base/variables.h"

#include <getopt.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const Option config_option = {"config", "FILE", "read settings from this INI file"};

/* Returns an option by its index among all the command's tables, after which comes --config if the
 * command has a config file. Returns NULL past the last option. */
static const Option *option_at(const Command *command, size_t index)
{
    for (int table = 0; table < MAX_OPTION_TABLES && command->tables[table] != NULL; table++) {
        for (const Option *option = command->tables[table]; option->name != NULL; option++) {
            if (index-- == 0) {
                return option;
            }
        }
    }
    return index == 0 && command->config != NULL ? &config_option : NULL;
}

/* The name is that of the program, and then of any subcommand. */
static int program_name_length(const Command *command)
{
    return (int)strcspn(command->name, " ");
}

static void print_option(const Option *option)
{
    char usage[64];
    text_format(usage, sizeof usage, "--%s %s", option->name,
                option->flag != NULL ? "" : option->value_name);
    printf("  %-30s %s", usage, option->help);
    if (option->fallback != NULL) {
        printf(" (%s)", option->fallback);
    }
    putchar('\n');
}

/* A subcommand with options of its own leaves the list of settings to its program. */
static void print_help(const Command *command)
{
    printf("%s\nOptions:\n", command->about);
    bool hides_settings = command->config != NULL && command->tables[1] != NULL;
    size_t first = 0;
    while (hides_settings && command->tables[0][first].name != NULL) {
        first++;
    }
    for (size_t i = first; option_at(command, i) != NULL; i++) {
        print_option(option_at(command, i));
    }
    printf("  %-30s %s\n  %-30s %s\n", "--help", "show this", "--version", "show the version");
    if (hides_settings) {
        printf("\nIt also takes the settings that %.*s --help lists, such as --data-dir.\n",
               program_name_length(command), command->name);
    } else if (command->config != NULL) {
        puts("\nA setting is also a variable and a key in the file: --max-players 50 overrides\n"
             "CAROM_MAX_PLAYERS=50, which overrides max-players = 50.");
    }
}

static bool is_in_range(const Option *option, double value)
{
    return value >= option->low && value <= option->high;
}

static bool takes_path(const Option *option)
{
    return strncmp(option->value_name, "DIR", 3) == 0 ||
           strncmp(option->value_name, "FILE", 4) == 0;
}

/* Returns a copy that lasts as long as the texts do, or NULL if they have no room for it. */
static const char *keep_text(ConfigTexts *kept, const char *text)
{
    char *copy = kept->texts + kept->size;
    size_t size = strlen(text) + 1;
    if (size >= sizeof kept->texts - kept->size) {
        return NULL;
    }
    kept->size += size;
    return memcpy(copy, text, size);
}

/* No shell has seen a path in a file, in a quoted variable or after an equals sign. For a command
 * with no ConfigTexts, the result lasts for the next 15 expansions, which is more than any command
 * line has. */
static const char *with_home_expanded(const Command *command, const char *path)
{
    static Path kept[16];
    static size_t count;
    Path *expanded = &kept[count % (sizeof kept / sizeof *kept)];
    if (!path_expand_home(expanded, path)) {
        return path;
    }
    count++;
    const char *copy = command->config != NULL ? keep_text(command->config, expanded->text) : NULL;
    return copy != NULL ? copy : expanded->text;
}

static bool set_text(const Command *command, const Option *option, const char *value,
                     const char *source, Error *error)
{
    /* An empty value nearly always comes from a shell variable that was not set. */
    if (value[0] == '\0') {
        return fail(error, "%s is empty", source);
    }
    if (option->check != NULL && !option->check(command->context, value, error)) {
        return fail(error, "%s: %s", source, error->text);
    }
    *option->text = takes_path(option) ? with_home_expanded(command, value) : value;
    return true;
}

static bool set_number(const Option *option, const char *value, const char *source, Error *error)
{
    int64_t integer = 0;
    double real = 0;
    if (option->integer != NULL && text_to_integer(value, &integer) &&
        is_in_range(option, (double)integer)) {
        *option->integer = integer;
        return true;
    }
    if (option->real != NULL && text_to_real(value, &real) && is_in_range(option, real)) {
        *option->real = real;
        return true;
    }
    return fail(error, "%s needs a %s from %.10g to %.10g, not \"%s\"", source,
                option->integer != NULL ? "whole number" : "number", option->low, option->high,
                value);
}

/* A bad value leaves the option as it was. */
static bool set_option(const Command *command, const Option *option, const char *value,
                       const char *source, Error *error)
{
    if (option->flag != NULL) {
        return text_to_flag(value, option->flag) ||
               fail(error, "%s is true or false, not \"%s\"", source, value);
    }
    return option->text != NULL ? set_text(command, option, value, source, error)
                                : set_number(option, value, source, error);
}

static bool set_from_variable(const Command *command, const Option *option, Error *error)
{
    VariableName name = variable_name(option->name);
    const char *value = getenv(name.text);
    return value == NULL || value[0] == '\0' ||
           set_option(command, option, value, name.text, error);
}

typedef struct FileReading {
    const Command *command;
    uint64_t seen; /* a bit for each option that the file has set */
} FileReading;

static bool set_from_file(void *context, const ConfigEntry *entry, Error *error)
{
    const char *source = entry->source;
    FileReading *reading = context;
    const Option *settings = reading->command->tables[0];
    const Option *option = settings;
    while (option->name != NULL && strcmp(option->name, entry->key) != 0) {
        option++;
    }
    if (option->name == NULL) {
        return fail(error, "%s is no setting", source);
    }
    if (reading->seen >> (option - settings) & 1) {
        return fail(error, "%s is set a second time", source);
    }
    reading->seen |= UINT64_C(1) << (option - settings);
    const char *copy = keep_text(reading->command->config, entry->value);
    return copy != NULL ? set_option(reading->command, option, copy, source, error)
                        : fail(error, "%s is too long", source);
}

/* One option with its value, or one operand, from the command line. */
typedef struct Argument {
    const char *text; /* as it was typed; NULL ends a list of arguments */
    bool is_operand;
    const Option *option; /* NULL for an operand or an unknown option */
    const char *value;    /* NULL if the option was given no value */
} Argument;

/* Returns the command's options as getopt_long's table, which the caller frees. */
static struct option *getopt_table(const Command *command)
{
    size_t count = 0;
    while (option_at(command, count) != NULL) {
        count++;
    }
    struct option *table = must_allocate(count + 1, sizeof *table);
    for (size_t i = 0; i < count; i++) {
        const Option *option = option_at(command, i);
        table[i].name = option->name;
        table[i].has_arg = option->flag != NULL ? optional_argument : required_argument;
    }
    return table;
}

/* Returns the option that `text` names in full, or NULL. getopt_long also matches abbreviations,
 * which would change their meaning whenever an option is added. */
static const Option *option_named_by(const Command *command, const char *text)
{
    size_t length = strcspn(text, "=");
    const Option *named = NULL;
    const Option *option = NULL;
    for (size_t i = 0; (option = option_at(command, i)) != NULL; i++) {
        if (length == strlen(option->name) + 2 && strncmp(text, "--", 2) == 0 &&
            strncmp(text + 2, option->name, length - 2) == 0) {
            named = option;
        }
    }
    return named;
}

/* Returns the arguments after argv[0], in order, as a list that the caller frees. */
static Argument *split_arguments(const Command *command, int argc, char **argv)
{
    struct option *table = getopt_table(command);
    Argument *arguments = must_allocate((size_t)argc, sizeof *arguments);
    Argument *next = arguments;
    optind = 0; /* makes getopt_long forget any earlier command line */
    /* "-" keeps argv in order whatever the environment says, and ":" stops getopt's messages. */
    for (int at = 1, found; (found = getopt_long(argc, argv, "-:", table, NULL)) != -1;
         at = optind) {
        const char *value = found == 0 ? optarg : NULL;
        if (optind == at + 2 && strncmp(argv[at + 1], "--", 2) == 0) {
            /* In "--name --port 1" the name was forgotten: it is not "--port". */
            value = NULL;
            optind--;
        }
        /* getopt_long stays on "-abc" for three calls. */
        if (optind > at) {
            *next++ =
                (Argument){argv[at], argv[at][0] != '-', option_named_by(command, argv[at]), value};
        }
    }
    for (int at = optind; at < argc; at++) {
        *next++ = (Argument){argv[at], .is_operand = true};
    }
    free(table);
    return arguments;
}

/* Returns the path from the last --config, or else from CAROM_CONFIG, or else NULL. The path is
 * empty if --config has no value. */
static const char *config_path_in(const Argument *arguments)
{
    const char *path = getenv("CAROM_CONFIG");
    path = path != NULL && path[0] != '\0' ? path : NULL;
    for (const Argument *argument = arguments; argument->text != NULL; argument++) {
        if (argument->option == &config_option) {
            path = argument->value != NULL ? argument->value : "";
        }
    }
    return path;
}

/* Applies what the flags override: the defaults, then the config file, then the variables. */
static bool set_before_arguments(const Command *command, const Argument *arguments, Error *error)
{
    bool is_set = true;
    const Option *option = NULL;
    for (size_t i = 0; is_set && (option = option_at(command, i)) != NULL; i++) {
        is_set = option->fallback == NULL ||
                 set_option(command, option, option->fallback, option->name, error);
    }
    if (!is_set || command->config == NULL) {
        return is_set;
    }
    const char *path = config_path_in(arguments);
    if (path != NULL) {
        is_set = path[0] != '\0'
                     ? config_file_read(with_home_expanded(command, path), command->bad_lines,
                                        set_from_file, &(FileReading){command, 0}, error)
                     : fail(error, "--config needs a value: --config FILE");
    }
    for (option = command->tables[0]; is_set && option->name != NULL; option++) {
        is_set = set_from_variable(command, option, error);
    }
    return is_set;
}

static bool set_operand(const Command *command, const char *text, Error *error)
{
    if (command->operand_count != NULL) {
        command->operand[(*command->operand_count)++] = text;
        return true;
    }
    if (command->operand == NULL || *command->operand != NULL) {
        return fail(error, "unexpected argument \"%s\"", text);
    }
    *command->operand = text;
    return true;
}

static bool set_from_flag(const Command *command, const Argument *argument, Error *error)
{
    const Option *option = argument->option;
    char source[64];
    text_format(source, sizeof source, "%.*s", (int)strcspn(argument->text, "="), argument->text);
    if (option == NULL) {
        return fail(error, "there is no option %s", source);
    }
    if (option == &config_option) {
        return true;
    }
    if (argument->value != NULL) {
        return set_option(command, option, argument->value, source, error);
    }
    return option->flag != NULL
               ? set_option(command, option, "true", source, error)
               : fail(error, "%s needs a value: %s %s", source, source, option->value_name);
}

bool options_parse(const Command *command, int argc, char **argv, Error *error)
{
    Argument *arguments = split_arguments(command, argc, argv);
    bool is_read = set_before_arguments(command, arguments, error);
    for (const Argument *argument = arguments; is_read && argument->text != NULL; argument++) {
        is_read = argument->is_operand ? set_operand(command, argument->text, error)
                                       : set_from_flag(command, argument, error);
    }
    free(arguments);
    return is_read;
}

bool option_values_equal(const Option *a, const Option *b)
{
    if (a->text != NULL) {
        return *a->text == NULL || *b->text == NULL ? *a->text == *b->text
                                                    : strcmp(*a->text, *b->text) == 0;
    }
    return a->flag != NULL      ? *a->flag == *b->flag
           : a->integer != NULL ? *a->integer == *b->integer
                                : *a->real == *b->real;
}

int options_complain(const Command *command, const Error *error)
{
    Error clean;
    text_clean(clean.text, sizeof clean.text, error->text, sizeof clean.text);
    fprintf(stderr, "%s: %s\nTry '%s --help'.\n", command->name, clean.text, command->name);
    return EXIT_USAGE;
}

bool options_read(const Command *command, int argc, char **argv, int *exit_status)
{
    *exit_status = EXIT_OK;
    /* --help and --version are answered even if the rest of the line is wrong. */
    for (int i = 1; i < argc && strcmp(argv[i], "--") != 0; i++) {
        if (strcmp(argv[i], "--help") == 0 || strcmp(argv[i], "-h") == 0) {
            print_help(command);
            return false;
        }
        if (strcmp(argv[i], "--version") == 0) {
            printf("%.*s %s\n", program_name_length(command), command->name, CAROM_VERSION);
            return false;
        }
    }
    Error error;
    if (!options_parse(command, argc, argv, &error)) {
        *exit_status = options_complain(command, &error);
        return false;
    }
    return true;
}
