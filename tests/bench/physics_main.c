/* Our engine beside its peers on the same scenes, in one run. */
#include "base/log.h"
#include "base/scalar.h"
#include "tests/bench/bench_options.h"
#include "tests/bench/report.h"

#include <fcntl.h>
#include <malloc.h>
#include <math.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

/* Bays keep the density the same, so these show the cost of size alone. */
static const FieldScene more_obstacles[] = {
    {"obstacles-240", 16, 15, false, 1, 1},
    {"obstacles-2400", 16, 15, false, 1, 10},
};
static const FieldScene more_balls[] = {
    {"balls-50", 16, 15, true, 50, 1},
    {"balls-100", 16, 15, true, 100, 2},
    {"balls-250", 16, 15, true, 250, 5},
    {"balls-500", 16, 15, true, 500, 10},

};

static const Engine *const engines[] = {
    &carom_engine,
#ifdef HAS_BOX2D_3
    &box2d3_engine,
#endif
    &chipmunk_engine,
    &box2d_engine,
};

/* Larger than any block that a peer takes for a snapshot. */
enum { KEPT_HEAP_BYTES = 32 * 1024 * 1024 };

static Plan plan_for(const FieldScene *scene, bool is_quick)
{
    /* One ball must cross the whole field many times to be typical. */
    uint32_t kicks = scene->balls == 1 ? 200 : 2 * (1 + 250 / scene->balls);
    return (Plan){is_quick ? 3 : MAX_ROUNDS, kicks * KICK_TICKS};
}

/* Chipmunk greets on stdout, where the results go. */
static Contender *open_quietly(const Engine *engine, int variant, const FieldScene *scene)
{
    fflush(stdout);
    int saved = dup(STDOUT_FILENO);
    int nowhere = open("/dev/null", O_WRONLY);
    dup2(nowhere, STDOUT_FILENO);
    Contender *contender = native_open(engine, variant, scene);
    fflush(stdout);
    dup2(saved, STDOUT_FILENO);
    close(nowhere);
    close(saved);
    return contender;
}

/* The set-up that is named is the one with the faster step. Each task counts its own faster. */
static void merge_best(Result *best, const Result *other)
{
    if (other->ns[TASK_STEP] < best->ns[TASK_STEP]) {
        best->variant = other->variant;
    }
    for (Task task = 0; task < TASK_COUNT; task++) {
        best->ns[task] = fmin(best->ns[task], other->ns[task]);
    }
    best->snapshot_bytes =
        (size_t)min_int((int64_t)best->snapshot_bytes, (int64_t)other->snapshot_bytes);
}

/* Keeps each engine's fastest set-up in which no ball escaped, and returns how many are left. */
static size_t keep_best_variants(Result *results, size_t count)
{
    size_t kept = 1;
    for (size_t i = 1; i < count; i++) {
        Result *best = &results[kept - 1];
        if (strcmp(results[i].engine, best->engine) != 0) {
            results[kept++] = results[i];
        } else if (best->escaped) {
            *best = results[i];
        } else if (!results[i].escaped) {
            merge_best(best, &results[i]);
        }
    }
    return kept;
}

/* False if one of our own balls escaped. */
static bool compare_engines(const FieldScene *scene, bool is_quick, bool as_json)
{
    Plan plan = plan_for(scene, is_quick);
    Contender *contenders[MAX_CONTENDERS];
    size_t count = 0;
    for (size_t i = 0; i < COUNT_OF(engines); i++) {
        for (int variant = 0; engines[i]->variants[variant] != NULL; variant++) {
            contenders[count++] = open_quietly(engines[i], variant, scene);
        }
    }
    for (int variant = 0; variant < RAPIER_VARIANTS; variant++) {
        contenders[count++] = rapier_open(variant, scene, 3 * plan.rounds * plan.ticks);
    }
    Result results[MAX_CONTENDERS];
    race(contenders, count, plan, results);
    count = keep_best_variants(results, count);
    for (size_t i = 0; i < count; i++) {
        report_row(scene->name, &results[i], as_json);
    }
    if (!as_json) {
        report_ratios(results, count);
    }
    return !results[0].escaped;
}

/* Ours alone, on scenes that differ only in size. */
static void compare_sizes(const FieldScene *scenes, size_t count, bool is_quick)
{
    Contender *contenders[MAX_CONTENDERS];
    Result results[MAX_CONTENDERS];
    for (size_t i = 0; i < count; i++) {
        contenders[i] = native_open(&carom_engine, 0, &scenes[i]);
    }
    race(contenders, count, plan_for(scenes, is_quick), results);
    for (size_t i = 0; i < count; i++) {
        report_row(scenes[i].name, &results[i], false);
    }
}

int main(int argc, char **argv)
{
    BenchOptions options =
        bench_options_read("physics", "fewer rounds, to end within 40 s", NULL, argc, argv);
    log_start("bench-physics", LOG_INFO);
    /* Otherwise glibc gives a peer's large blocks back to the kernel, at a cost that flatters us.
     */
    mallopt(M_MMAP_THRESHOLD, KEPT_HEAP_BYTES);
    mallopt(M_TRIM_THRESHOLD, 8 * KEPT_HEAP_BYTES);
    if (!options.as_json) {
        report_heading();
    }
    for (size_t i = 0; i < STANDARD_SCENES; i++) {
        if (!compare_engines(&standard_scenes[i], options.is_quick, options.as_json)) {
            return EXIT_FAILED;
        }
    }
    if (!options.as_json) {
        compare_sizes(more_obstacles, COUNT_OF(more_obstacles), options.is_quick);
        compare_sizes(more_balls, COUNT_OF(more_balls), options.is_quick);
    }
    return EXIT_OK;
}
