#include "base/options.h"

#include "base/config_file.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* The options of all the tables as one list. NULL past the last. */
static const Option *option_at(const Command *command, size_t index)
{
    for (int table = 0; table < MAX_OPTION_TABLES && command->tables[table] != NULL; table++) {
        for (const Option *option = command->tables[table]; option->name != NULL; option++) {
            if (index-- == 0) {
                return option;
            }
        }
    }
    return NULL;
}

static const Option *find_option(const Command *command, const char *name, size_t length)
{
    const Option *option = NULL;
    for (size_t i = 0; (option = option_at(command, i)) != NULL; i++) {
        if (strlen(option->name) == length && memcmp(option->name, name, length) == 0) {
            break;
        }
    }
    return option;
}

static void print_help(const Command *command)
{
    printf("%s\nOptions:\n", command->about);
    const Option *option = NULL;
    for (size_t i = 0; (option = option_at(command, i)) != NULL; i++) {
        char usage[64];
        text_format(usage, sizeof usage, "--%s %s", option->name,
                    option->flag != NULL ? "" : option->value_name);
        printf("  %-30s %s", usage, option->help);
        if (option->fallback != NULL) {
            printf(" (%s)", option->fallback);
        }
        putchar('\n');
    }
    if (command->config != NULL) {
        printf("  %-30s %s\n", "--config FILE", "read settings from this INI file");
    }
    printf("  %-30s %s\n  %-30s %s\n", "--help", "show this", "--version", "show the version");
    if (command->config != NULL) {
        puts("\nA setting is also a variable and a key in the file: --max-players 50 overrides\n"
             "CAROM_MAX_PLAYERS=50, which overrides max-players = 50.");
    }
}

static bool is_in_range(const Option *option, double value)
{
    return value >= option->low && value <= option->high;
}

static bool set_option(const Command *command, const Option *option, const char *value,
                       const char *source, Error *error)
{
    if (option->flag != NULL) {
        return text_to_flag(value, option->flag) ||
               fail(error, "%s is true or false, not \"%s\"", source, value);
    }
    if (option->text != NULL) {
        *option->text = value;
        /* An empty one is nearly always a shell variable that was not set. */
        if (value[0] == '\0') {
            return fail(error, "%s is empty", source);
        }
        return option->check == NULL || option->check(command->context, value, error) ||
               fail(error, "%s: %s", source, error->text);
    }
    bool is_whole = option->integer != NULL;
    bool is_valid = is_whole
                        ? text_to_integer(value, option->integer) &&
                              is_in_range(option, (double)*option->integer)
                        : text_to_real(value, option->real) && is_in_range(option, *option->real);
    return is_valid || fail(error, "%s needs a %s from %.10g to %.10g, not \"%s\"", source,
                            is_whole ? "whole number" : "number", option->low, option->high, value);
}

static bool set_from_variable(const Command *command, const Option *option, Error *error)
{
    char variable[64];
    text_format(variable, sizeof variable, "CAROM_%s", option->name);
    for (char *c = variable; *c != '\0'; c++) {
        *c = (char)(*c == '-' ? '_' : toupper((unsigned char)*c));
    }
    const char *value = getenv(variable);
    return value == NULL || value[0] == '\0' || set_option(command, option, value, variable, error);
}

typedef struct FileReading {
    const Command *command;
    uint64_t seen; /* a bit for each setting */
} FileReading;

static bool set_from_file(void *context, const ConfigEntry *entry, Error *error)
{
    const char *source = entry->source;
    size_t size = strlen(entry->value) + 1;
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
    ConfigTexts *kept = reading->command->config;
    char *copy = kept->texts + kept->size;
    if (size >= sizeof kept->texts - kept->size) {
        return fail(error, "%s is too long", source);
    }
    kept->size += size;
    text_copy(copy, size, entry->value);
    return set_option(reading->command, option, copy, source, error);
}

/* The file lies beneath the flags, so its own is looked for first. NULL if there is none. */
static const char *config_path_in(char **arguments)
{
    const char *path = getenv("CAROM_CONFIG");
    path = path != NULL && path[0] != '\0' ? path : NULL;
    for (; *arguments != NULL && strcmp(*arguments, "--") != 0; arguments++) {
        if (strcmp(*arguments, "--config") == 0) {
            path = arguments[1] != NULL && strncmp(arguments[1], "--", 2) != 0 ? arguments[1] : "";
        } else if (strncmp(*arguments, "--config=", strlen("--config=")) == 0) {
            path = *arguments + strlen("--config=");
        }
    }
    return path;
}

static bool set_before_arguments(const Command *command, char **arguments, Error *error)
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
                     ? config_file_read(path, set_from_file, &(FileReading){command, 0}, error)
                     : fail(error, "--config needs a value: --config FILE");
    }
    for (option = command->tables[0]; is_set && option->name != NULL; option++) {
        is_set = set_from_variable(command, option, error);
    }
    return is_set;
}

/* Reads the option at `**rest`, and moves past it and its value. */
static bool read_option(const Command *command, char ***rest, Error *error)
{
    const char *argument = *(*rest)++;
    size_t length = strcspn(argument, "=");
    const Option *option =
        argument[1] == '-' ? find_option(command, argument + 2, length - 2) : NULL;
    char source[64];
    text_format(source, sizeof source, "%.*s", (int)length, argument);
    if (command->config != NULL && strcmp(source, "--config") == 0) {
        *rest += argument[length] != '=';
        return true;
    }
    if (option == NULL) {
        return fail(error, "there is no option %s", source);
    }
    if (argument[length] == '=') {
        return set_option(command, option, argument + length + 1, source, error);
    }
    if (option->flag != NULL) {
        return set_option(command, option, "true", source, error);
    }
    if (**rest == NULL || strncmp(**rest, "--", 2) == 0) {
        return fail(error, "%s needs a value: %s %s", source, source, option->value_name);
    }
    return set_option(command, option, *(*rest)++, source, error);
}

static bool read_arguments(const Command *command, char **rest, Error *error)
{
    if (!set_before_arguments(command, rest, error)) {
        return false;
    }
    for (bool has_options = true; *rest != NULL;) {
        if (has_options && strcmp(*rest, "--") == 0) {
            has_options = false;
            rest++;
        } else if (has_options && (*rest)[0] == '-') {
            if (!read_option(command, &rest, error)) {
                return false;
            }
        } else if (command->operand != NULL && *command->operand == NULL) {
            *command->operand = *rest++;
        } else {
            return fail(error, "unexpected argument \"%s\"", *rest);
        }
    }
    return true;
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
    for (int i = 1; i < argc && strcmp(argv[i], "--") != 0; i++) {
        if (strcmp(argv[i], "--help") == 0 || strcmp(argv[i], "-h") == 0) {
            print_help(command);
            return false;
        }
        if (strcmp(argv[i], "--version") == 0) {
            printf("%.*s %s\n", (int)strcspn(command->name, " "), command->name, CAROM_VERSION);
            return false;
        }
    }
    Error error;
    if (!read_arguments(command, argv + 1, &error)) {
        *exit_status = options_complain(command, &error);
        return false;
    }
    return true;
}
