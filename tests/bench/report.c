#include "tests/bench/report.h"

#include "base/scalar.h"

#include <jansson.h>
#include <math.h>

void report_heading(void)
{
    printf("%-14s %-9s %10s %10s %9s %10s %10s %8s %11s  %s\n", "scene", "engine", "step ns",
           "worst ns", "bytes", "save ns", "restore ns", "hash ns", "rollback ns", "set-up");
}

void report_row(const char *scene, const Result *result, bool as_json)
{
    const struct {
        const char *key;
        double value;
        int width;
    } columns[] = {
        {"step_ns", result->ns[TASK_STEP], 10},
        {"worst_step_ns", result->ns[TASK_WORST_STEP], 10},
        {"snapshot_bytes", (double)result->snapshot_bytes, 9},
        {"snapshot_ns", result->ns[TASK_SAVE], 10},
        {"restore_ns", result->ns[TASK_RESTORE], 10},
        {"hash_ns", result->ns[TASK_HASH], 8},
        {"rollback_ns", result->ns[TASK_ROLLBACK], 11},
    };
    if (as_json) {
        json_t *json = json_pack("{ss ss ss sb}", "scene", scene, "engine", result->engine, "setup",
                                 result->variant, "escaped", result->escaped);
        for (size_t i = 0; i < COUNT_OF(columns); i++) {
            double value = columns[i].value;
            if (value > 0) {
                json_object_set_new(json, columns[i].key,
                                    value == floor(value) ? json_integer((json_int_t)value)
                                                          : json_real(value));
            }
        }
        json_dumpf(json, stdout, JSON_REAL_PRECISION(7));
        json_decref(json);
    } else {
        printf("%-14s %-9s", scene, result->engine);
        for (size_t i = 0; i < COUNT_OF(columns); i++) {
            /* With no digits asked for, a zero prints as nothing. */
            printf(" %*.0ld", columns[i].width, lround(columns[i].value));
        }
        printf("  %s%s", result->variant,
               result->escaped ? " (a ball escaped, so this does not count)" : "");
    }
    putchar('\n');
    fflush(stdout);
}

void report_ratios(const Result *results, size_t count)
{
    for (const Result *peer = results + 1; peer < results + count; peer++) {
        printf("%-14s beside %s, a step is %.1f times as fast", "", peer->engine,
               peer->ns[TASK_STEP] / results->ns[TASK_STEP]);
        if (peer->ns[TASK_ROLLBACK] > 0) {
            printf(", and a rollback %.1f times",
                   peer->ns[TASK_ROLLBACK] / results->ns[TASK_ROLLBACK]);
        }
        putchar('\n');
    }
    putchar('\n');
}
