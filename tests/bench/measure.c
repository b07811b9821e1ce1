#include "tests/bench/measure.h"

#include <stdlib.h>
#include <time.h>

enum { MAX_ROUNDS = 15, REPEATS = 64 };

typedef struct Run {
    const Engine *engine;
    const FieldScene *scene;
    void *world;
    uint32_t tick;
    Result result;
} Run;

Plan plan_for(const FieldScene *scene, bool is_quick)
{
    /* One ball must cross the whole field many times to be typical. */
    uint32_t seconds = scene->balls == 1 ? 100 : 2 + 500 / scene->balls;
    return (Plan){is_quick ? 3 : MAX_ROUNDS, seconds * KICK_TICKS};
}

static double now_ns(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec * 1e9 + (double)now.tv_nsec;
}

static void look_for_escapes(Run *run)
{
    PhysVec size = field_size(run->scene);
    for (uint32_t i = 0; i < run->scene->balls; i++) {
        PhysVec at = run->engine->position(run->world, i);
        run->result.escaped |= !(at.x > 0 && at.y > 0 && at.x < size.x && at.y < size.y);
    }
}

static void play(Run *run, uint32_t ticks)
{
    for (uint32_t end = run->tick + ticks; run->tick < end; run->tick++) {
        if (run->tick % KICK_TICKS == 0) {
            run->engine->kick(run->world, run->tick);
        }
        run->engine->step(run->world);
    }
}

/* The kicks are inside the time, for every engine. */
static double time_steps(Run *run, uint32_t ticks)
{
    double start = now_ns();
    play(run, ticks);
    double each = (now_ns() - start) / ticks;
    look_for_escapes(run);
    return each;
}

/* Each rollback covers the ticks after the last one's, so that none meets a warm branch predictor.
 */
static double time_rollbacks(Run *run, uint32_t ticks)
{
    const Engine *engine = run->engine;
    uint32_t count = ticks / ROLLBACK_TICKS;
    size_t largest = engine->save(run->world, ROLLBACK_TICKS);
    double start = now_ns();
    for (uint32_t i = 0; i < count; i++) {
        engine->restore(run->world, ROLLBACK_TICKS);
        for (int slot = 1; slot <= ROLLBACK_TICKS; slot++) {
            play(run, 1);
            size_t size = engine->save(run->world, slot);
            largest = size > largest ? size : largest;
        }
    }
    double each = (now_ns() - start) / count;
    if ((double)largest > run->result.snapshot_bytes) {
        run->result.snapshot_bytes = (double)largest;
    }
    look_for_escapes(run);
    return each;
}

static double time_saves(Run *run, uint32_t count)
{
    double start = now_ns();
    for (uint32_t i = 0; i < count; i++) {
        run->engine->save(run->world, (int)(i % ROLLBACK_TICKS));
    }
    return (now_ns() - start) / count;
}

static double time_restores(Run *run, uint32_t count)
{
    double start = now_ns();
    for (uint32_t i = 0; i < count; i++) {
        run->engine->restore(run->world, (int)(i % ROLLBACK_TICKS));
    }
    return (now_ns() - start) / count;
}

static double time_hashes(Run *run, uint32_t count)
{
    double start = now_ns();
    for (uint32_t i = 0; i < count; i++) {
        run->engine->hash(run->world);
    }
    return (now_ns() - start) / count;
}

static int compare_doubles(const void *a, const void *b)
{
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static double median_of(double (*time)(Run *, uint32_t), Run *run, uint32_t rounds, uint32_t amount)
{
    double times[MAX_ROUNDS] = {0};
    for (uint32_t i = 0; i < rounds; i++) {
        times[i] = time(run, amount);
    }
    qsort(times, rounds, sizeof *times, compare_doubles);
    return times[rounds / 2];
}

static Result measure_variant(const Engine *engine, int variant, const FieldScene *scene, Plan plan)
{
    Run run = {
        engine, scene, engine->open(scene, variant), 0, {engine->name, engine->variants[variant]}};
    play(&run, WARM_UP_TICKS);
    run.result.step_ns = median_of(time_steps, &run, plan.rounds, plan.ticks);
    if (engine->save != NULL) {
        run.result.rollback_ns = median_of(time_rollbacks, &run, plan.rounds, plan.ticks);
        run.result.snapshot_ns = median_of(time_saves, &run, plan.rounds, REPEATS);
        run.result.restore_ns = median_of(time_restores, &run, plan.rounds, REPEATS);
        run.result.hash_ns = median_of(time_hashes, &run, plan.rounds, REPEATS);
    }
    engine->close(run.world);
    return run.result;
}

Result measure(const Engine *engine, const FieldScene *scene, Plan plan)
{
    Result best = measure_variant(engine, 0, scene, plan);
    for (int variant = 1; engine->variants[variant] != NULL; variant++) {
        Result other = measure_variant(engine, variant, scene, plan);
        if (!other.escaped && (best.escaped || other.step_ns < best.step_ns)) {
            best = other;
        }
    }
    return best;
}
