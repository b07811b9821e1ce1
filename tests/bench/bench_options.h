/* The command line that every benchmark has. */
#pragma once

#include "base/options.h"

typedef struct BenchOptions {
    bool is_quick;
    bool as_json;
} BenchOptions;

/* Reads --quick, --json and the benchmark's own options, which may be NULL. `quick_help` says what
 * --quick leaves out. Ends the program after --help, --version or bad usage. */
BenchOptions bench_options_read(const char *name, const char *quick_help, const Option *own,
                                int argc, char **argv);
