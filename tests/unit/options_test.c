#include "base/files.h"
#include "base/options.h"
#include "tests/unit/check.h"

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

enum { MAX_WORDS = 16 };

typedef struct Values {
    const char *name, *operand;
    int64_t port;
    double seconds;
    bool is_quiet;
} Values;

static Values values;
static int status;
static char printed[2048];

/* Calls options_read, and keeps what it writes to stdout and stderr in `printed`. */
static bool read_and_capture(const Command *command, int argc, char **argv)
{
    FILE *file = tmpfile();
    cr_assert_not_null(file);
    int out = dup(STDOUT_FILENO);
    int err = dup(STDERR_FILENO);
    dup2(fileno(file), STDOUT_FILENO);
    dup2(fileno(file), STDERR_FILENO);
    bool is_read = options_read(command, argc, argv, &status);
    fflush(NULL);
    dup2(out, STDOUT_FILENO);
    dup2(err, STDERR_FILENO);
    close(out);
    close(err);
    rewind(file);
    printed[fread(printed, 1, sizeof printed - 1, file)] = '\0';
    fclose(file);
    return is_read;
}

/* Reads a command line, whose words are separated by spaces, into `values`. */
static bool reads(const char *line)
{
    static char words[256];
    static ConfigTexts texts;
    const Option options[] = {
        {"name", "TEXT", "the name", "Carom", .text = &values.name},
        {"port", "N", "the port", "1", .integer = &values.port, .high = 65535},
        {"seconds", "N", "how long", .real = &values.seconds, .low = -10, .high = 10},
        {"quiet", .help = "say nothing", .flag = &values.is_quiet},
        {0},
    };
    char *argv[MAX_WORDS] = {"test"};
    int argc = 1;
    text_copy(words, sizeof words, line);
    for (char *word = strtok(words, " "); word != NULL; word = strtok(NULL, " ")) {
        argv[argc++] = word;
    }
    values = (Values){0};
    texts.size = 0;
    Command command = {"test", "Usage", {options}, &texts, .operand = &values.operand};
    return read_and_capture(&command, argc, argv);
}

static void assert_refused(const char *line, const char *message)
{
    char expected[256];
    text_format(expected, sizeof expected, "test: %s\nTry 'test --help'.\n", message);
    cr_assert_not(reads(line), "%s was accepted", line);
    cr_assert_eq(status, EXIT_USAGE);
    cr_assert_str_eq(printed, expected);
}

Test(options, a_value_follows_a_space_or_an_equals_sign)
{
    cr_assert(reads("--name a=b --port=80 --seconds -2.5"));
    cr_assert_str_eq(values.name, "a=b");
    cr_assert(values.port == 80 && values.seconds == -2.5);
    cr_assert(reads("--port 1 --name=--port --port 2"));
    cr_assert_str_eq(values.name, "--port");
    cr_assert_eq(values.port, 2);
}

Test(options, a_flag_takes_a_value_only_after_an_equals_sign)
{
    cr_assert(reads("--quiet --quiet=off") && !values.is_quiet);
    cr_assert(reads("--quiet off") && values.is_quiet);
    cr_assert_str_eq(values.operand, "off");
    assert_refused("--quiet=", "--quiet is true or false, not \"\"");
}

Test(options, the_operand_may_stand_anywhere)
{
    setenv("POSIXLY_CORRECT", "1", true);
    cr_assert(reads("file --port 80") && values.port == 80);
    cr_assert_str_eq(values.operand, "file");
    cr_assert(reads("--port 80 -- --help"));
    cr_assert_str_eq(values.operand, "--help");
    assert_refused("one two", "unexpected argument \"two\"");
    assert_refused("one -- --port", "unexpected argument \"--port\"");
}

Test(options, an_abbreviation_is_no_option)
{
    assert_refused("--po 80", "there is no option --po");
    assert_refused("--po=80", "there is no option --po");
    assert_refused("--po", "there is no option --po");
    assert_refused("--q", "there is no option --q");
    assert_refused("--conf missing.ini", "there is no option --conf");
    assert_refused("--hel", "there is no option --hel");
    assert_refused("-port 80", "there is no option -port");
    assert_refused("-", "there is no option -");
}

Test(options, an_option_is_not_taken_for_a_forgotten_value)
{
    assert_refused("--name", "--name needs a value: --name TEXT");
    assert_refused("--name --quiet", "--name needs a value: --name TEXT");
    assert_refused("--name -- file", "--name needs a value: --name TEXT");
    assert_refused("--config --quiet", "--config needs a value: --config FILE");
    assert_refused("--name=", "--name is empty");
}

Test(options, a_number_is_finite_and_in_its_range)
{
    assert_refused("--port 65536", "--port needs a whole number from 0 to 65535, not \"65536\"");
    assert_refused("--seconds nan", "--seconds needs a number from -10 to 10, not \"nan\"");
    assert_refused("--seconds -inf", "--seconds needs a number from -10 to 10, not \"-inf\"");
}

Test(options, the_first_fault_is_named_and_the_next_reading_starts_afresh)
{
    assert_refused("-xyz --port x", "there is no option -xyz");
    cr_assert(reads("--port 80") && values.port == 80);
    cr_assert(reads("") && values.port == 1);
}

Test(options, help_and_version_come_before_any_fault)
{
    cr_assert(!reads("--nonsense --name -h") && status == EXIT_OK);
    assert_contains(printed, "the port (1)");
    assert_contains(printed, "--config FILE");
    cr_assert(!reads("--port --version") && status == EXIT_OK);
    cr_assert_str_eq(printed, "test " CAROM_VERSION "\n");
}

Test(options, a_flag_beats_a_variable_which_beats_the_file)
{
    char path[] = "/tmp/carom-options-XXXXXX";
    char line[128];
    close(mkstemp(path));
    cr_assert(
        file_write_text(path, "name = file\nport = 2\nseconds = 2", FILE_REPLACE, &(Error){0}));
    setenv("CAROM_CONFIG", "missing.ini", true);
    setenv("CAROM_PORT", "3", true);
    setenv("CAROM_SECONDS", "3", true);
    text_format(line, sizeof line, "--seconds 4 --config %s", path);
    bool is_read = reads(line);
    remove(path);
    cr_assert(is_read, "%s", printed);
    cr_assert_str_eq(values.name, "file");
    cr_assert(values.port == 3 && values.seconds == 4);
}
