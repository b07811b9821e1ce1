#include "tests/bench/bench_options.h"

#include "base/log.h"
#include "base/text.h"

#include <stdlib.h>

BenchOptions bench_options_read(const char *name, const char *quick_help, const Option *own,
                                int argc, char **argv)
{
    static char program[32]; /* the log keeps it */
    char about[64];
    text_format(program, sizeof program, "bench-%s", name);
    text_format(about, sizeof about, "Usage: ./run bench %s [OPTIONS]\n", name);
    BenchOptions chosen = {0};
    const Option options[] = {
        {"quick", .help = quick_help, .flag = &chosen.is_quick},
        {"json", .help = "one JSON object a line", .flag = &chosen.as_json},
        {0},
    };
    int status = EXIT_OK;
    log_start(program, LOG_ERROR);
    if (!options_read(&(Command){program, about, {options, own}}, argc, argv, &status)) {
        exit(status);
    }
    return chosen;
}
