/* A program's command line, read from one table that also gives its --help. */
#pragma once

#include "base/config_file.h"

enum { EXIT_OK = 0, EXIT_FAILED = 1, EXIT_USAGE = 2 };

/* One option. Set exactly one of its targets: `flag`, `text`, `integer` or `real`. A table of
 * options ends with a row of zeros. */
typedef struct Option {
    const char *name;       /* "max-players" is --max-players, and CAROM_MAX_PLAYERS */
    const char *value_name; /* for --help; NULL for a flag. DIR and FILE are paths, and take ~/ */
    const char *help;
    const char *fallback; /* the default, as a user would type it; NULL leaves the target alone */
    bool *flag;
    const char **text; /* points into argv, the environment or the command's ConfigTexts */
    int64_t *integer;
    double *real;
    double low, high; /* the range of an `integer` or a `real`, inclusive */
    /* Validates the value of a `text` option, given the command's `context`. May be NULL. */
    bool (*check)(void *context, const char *value, Error *error);
    bool is_live; /* for a program that reloads its settings: a change needs no restart */
} Option;

enum { MAX_OPTION_TABLES = 2 };

/* Where the values from a config file are kept, and paths whose ~ has been expanded. */
typedef struct ConfigTexts {
    char texts[16 * 1024];
    size_t size;
} ConfigTexts;

typedef struct Command {
    const char *name;
    const char *about;                       /* the top of --help */
    const Option *tables[MAX_OPTION_TABLES]; /* a flag that two have is the later one's */
    /* If `config` is set, each option of the first table is also a key in the file of --config, and
     * an environment variable that overrides the key. A flag overrides both. */
    ConfigTexts *config;
    void *context;
    const char **operand; /* where the one argument without a name goes; NULL to take none */
    /* If this is set, `operand` has room for argc, and each such argument goes in the next. */
    size_t *operand_count;
    BadLines bad_lines; /* of the config file */
} Command;

/* Fills the targets from the arguments after argv[0]. Returns false if the program should end now
 * with `*exit_status`, having printed its help, its version or what was wrong. It may be
 * called again, but from one thread at a time, because getopt_long keeps its state in globals. */
bool options_read(const Command *command, int argc, char **argv, int *exit_status);

/* The same without --help, --version or any output. */
bool options_parse(const Command *command, int argc, char **argv, Error *error);

/* Whether the targets of two options of one kind hold the same value. */
bool option_values_equal(const Option *a, const Option *b);

/* Prints the error, and where to find help, to stderr. Returns EXIT_USAGE. */
int options_complain(const Command *command, const Error *error);
