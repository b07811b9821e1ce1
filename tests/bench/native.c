/* A contender that runs in this process. */
#include "base/memory.h"
#include "tests/bench/contender.h"

#include <math.h>
#include <time.h>

typedef struct Native {
    Contender contender;
    const Engine *engine;
    const FieldScene *scene;
    void *world;
    uint32_t tick;
} Native;

static double now_ns(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec * 1e9 + (double)now.tv_nsec;
}

/* The kicks are inside the time, for every engine. */
static void play(Native *self, uint32_t ticks)
{
    for (uint32_t end = self->tick + ticks; self->tick < end; self->tick++) {
        if (self->tick % KICK_TICKS == 0) {
            self->engine->kick(self->world, self->tick);
        }
        self->engine->step(self->world);
    }
}

/* Each covers the ticks after the last one's, so that none meets a branch predictor that knows
 * them. */
static void roll_back(Native *self)
{
    self->engine->restore(self->world, ROLLBACK_TICKS);
    for (int slot = 1; slot <= ROLLBACK_TICKS; slot++) {
        play(self, 1);
        size_t size = self->engine->save(self->world, slot);
        if (size > self->contender.snapshot_bytes) {
            self->contender.snapshot_bytes = size;
        }
    }
}

static void repeat(Native *self, Task task, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++) {
        if (task == TASK_ROLLBACK) {
            roll_back(self);
        } else if (task == TASK_SAVE) {
            self->engine->save(self->world, (int)(i % ROLLBACK_TICKS));
        } else if (task == TASK_RESTORE) {
            self->engine->restore(self->world, ROLLBACK_TICKS);
        } else {
            self->engine->hash(self->world);
        }
    }
}

/* A kick is left out, since it is no part of a step. */
static double time_worst_step(Native *self, uint32_t count)
{
    double worst = 0;
    for (uint32_t end = self->tick + count; self->tick < end; self->tick++) {
        if (self->tick % KICK_TICKS == 0) {
            self->engine->kick(self->world, self->tick);
        }
        double start = now_ns();
        self->engine->step(self->world);
        worst = fmax(worst, now_ns() - start);
    }
    return worst;
}

static double time_task(Contender *contender, Task task, uint32_t count)
{
    Native *self = (Native *)contender;
    if (task == TASK_WORST_STEP) {
        return time_worst_step(self, count);
    }
    if (task != TASK_STEP) {
        if (self->engine->save == NULL || (task == TASK_HASH && self->engine->hash == NULL)) {
            return 0;
        }
        self->engine->save(self->world, ROLLBACK_TICKS);
    }
    double start = now_ns();
    if (task == TASK_STEP) {
        play(self, count);
    } else {
        repeat(self, task, count);
    }
    double each = (now_ns() - start) / count;

    PhysVec size = field_size(self->scene);
    for (uint32_t i = 0; i < self->scene->balls; i++) {
        PhysVec at = self->engine->position(self->world, i);
        contender->escaped |= !(at.x > 0 && at.y > 0 && at.x < size.x && at.y < size.y);
    }
    return each;
}

static void close_native(Contender *contender)
{
    Native *self = (Native *)contender;
    self->engine->close(self->world);
    free(self);
}

Contender *native_open(const Engine *engine, int variant, const FieldScene *scene)
{
    Native *self = must_allocate(1, sizeof *self);
    self->contender = (Contender){engine->name, engine->variants[variant], .time = time_task,
                                  .close = close_native};
    self->engine = engine;
    self->scene = scene;
    self->world = engine->open(scene, variant);
    play(self, WARM_UP_TICKS);
    return &self->contender;
}
