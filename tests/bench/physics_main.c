/* Our engine beside its peers on the same scenes, in one run. */
#include "base/log.h"
#include "base/options.h"
#include "game/scalar.h"
#include "tests/bench/report.h"

#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

/* Bays keep the density the same, so these show the cost of size alone. */
static const FieldScene growing_scenes[] = {
    {"obstacles-240", 16, 15, false, 1, 1}, {"obstacles-2400", 16, 15, false, 1, 10},
    {"balls-50", 16, 15, true, 50, 1},      {"balls-100", 16, 15, true, 100, 2},
    {"balls-250", 16, 15, true, 250, 5},    {"balls-500", 16, 15, true, 500, 10},
};

/* Chipmunk greets on stdout, where the results go. */
static Result measure_quietly(const Engine *engine, const FieldScene *scene, Plan plan)
{
    fflush(stdout);
    int saved = dup(STDOUT_FILENO);
    int nowhere = open("/dev/null", O_WRONLY);
    dup2(nowhere, STDOUT_FILENO);
    Result result = measure(engine, scene, plan);
    fflush(stdout);
    dup2(saved, STDOUT_FILENO);
    close(nowhere);
    close(saved);
    return result;
}

static bool compare_on(const FieldScene *scene, bool is_quick, bool as_json)
{
    const Engine *const engines[] = {&carom_engine, &chipmunk_engine, &box2d_engine};
    Result results[COUNT_OF(engines) + 1];
    Plan plan = plan_for(scene, is_quick);
    for (size_t i = 0; i < COUNT_OF(results); i++) {
        if (i < COUNT_OF(engines)) {
            results[i] = measure_quietly(engines[i], scene, plan);
        } else if (!measure_rapier(scene, plan, &results[i])) {
            log_error("Rapier did not run; ./run bench physics installs it");
            return false;
        }
        report_row(scene->name, &results[i], as_json);
    }
    if (!as_json) {
        report_ratios(results, COUNT_OF(results));
    }
    return !results[0].escaped;
}

static void measure_alone(const FieldScene *scene, bool is_quick, bool as_json)
{
    Result result = measure(&carom_engine, scene, plan_for(scene, is_quick));
    report_row(scene->name, &result, as_json);
}

int main(int argc, char **argv)
{
    bool is_quick = false;
    bool as_json = false;
    bool is_alone = false;
    const Option options[] = {
        {"quick", .help = "fewer rounds, to end within 40 s", .flag = &is_quick},
        {"json", .help = "one JSON object a line, for the five standard scenes", .flag = &as_json},
        {"alone", .help = "leave the peers out, as for profiling", .flag = &is_alone},
        {0},
    };
    const Command command = {"bench-physics", "Usage: ./run bench physics [OPTIONS]\n",
                             .tables = {options}};
    int status = EXIT_OK;
    log_start(command.name, LOG_INFO);
    if (!options_read(&command, argc, argv, &status)) {
        return status;
    }
    if (!as_json) {
        report_heading();
    }
    for (size_t i = 0; i < STANDARD_SCENES; i++) {
        if (is_alone) {
            measure_alone(&standard_scenes[i], is_quick, as_json);
        } else if (!compare_on(&standard_scenes[i], is_quick, as_json)) {
            return EXIT_FAILED;
        }
    }
    for (size_t i = 0; !as_json && i < COUNT_OF(growing_scenes); i++) {
        measure_alone(&growing_scenes[i], is_quick, false);
    }
    return EXIT_OK;
}
