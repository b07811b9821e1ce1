#include "base/options.h"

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
    printf("  %-30s %s\n  %-30s %s\n", "--help", "show this", "--version", "show the version");
    if (command->reads_environment) {
        puts("\nEach option is also a variable: --max-players is CAROM_MAX_PLAYERS. The option "
             "wins.");
    }
}

static bool set_flag(const Option *option, const char *value, const char *source, Error *error)
{
    *option->flag = strcmp(value, "true") == 0 || strcmp(value, "1") == 0;
    return *option->flag || strcmp(value, "false") == 0 || strcmp(value, "0") == 0 ||
           fail(error, "%s is true or false, not \"%s\"", source, value);
}

static bool is_in_range(const Option *option, double value)
{
    return value >= option->low && value <= option->high;
}

static bool set_option(const Option *option, const char *value, const char *source, Error *error)
{
    if (option->flag != NULL) {
        return set_flag(option, value, source, error);
    }
    if (option->text != NULL) {
        *option->text = value;
        /* An empty one is nearly always a shell variable that was not set. */
        return value[0] != '\0' || fail(error, "%s is empty", source);
    }
    bool is_whole = option->integer != NULL;
    bool is_valid = is_whole
                        ? text_to_integer(value, option->integer) &&
                              is_in_range(option, (double)*option->integer)
                        : text_to_real(value, option->real) && is_in_range(option, *option->real);
    return is_valid || fail(error, "%s needs a %s from %.10g to %.10g, not \"%s\"", source,
                            is_whole ? "whole number" : "number", option->low, option->high, value);
}

static bool set_before_arguments(const Command *command, const Option *option, Error *error)
{
    char variable[64];
    text_format(variable, sizeof variable, "CAROM_%s", option->name);
    for (char *c = variable; *c != '\0'; c++) {
        *c = (char)(*c == '-' ? '_' : toupper((unsigned char)*c));
    }
    const char *value = command->reads_environment ? getenv(variable) : NULL;
    if (value != NULL && value[0] != '\0') {
        return set_option(option, value, variable, error);
    }
    return option->fallback == NULL || set_option(option, option->fallback, option->name, error);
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
    if (option == NULL) {
        return fail(error, "there is no option %s", source);
    }
    if (argument[length] == '=') {
        return set_option(option, argument + length + 1, source, error);
    }
    if (option->flag != NULL) {
        return set_option(option, "true", source, error);
    }
    if (**rest == NULL || strncmp(**rest, "--", 2) == 0) {
        return fail(error, "%s needs a value: %s %s", source, source, option->value_name);
    }
    return set_option(option, *(*rest)++, source, error);
}

static bool read_arguments(const Command *command, char **rest, Error *error)
{
    const Option *option = NULL;
    for (size_t i = 0; (option = option_at(command, i)) != NULL; i++) {
        if (!set_before_arguments(command, option, error)) {
            return false;
        }
    }
    while (*rest != NULL) {
        if ((*rest)[0] == '-') {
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
    for (int i = 1; i < argc; i++) {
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
