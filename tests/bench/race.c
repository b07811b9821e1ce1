#include "tests/bench/race.h"

#include <stdlib.h>

enum { SHORT_TASK_REPEATS = 32 };

static int compare_doubles(const void *a, const void *b)
{
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static uint32_t repeats_of(Task task, Plan plan)
{
    if (task == TASK_ROLLBACK) {
        return plan.ticks / ROLLBACK_TICKS;
    }
    return task == TASK_STEP || task == TASK_WORST_STEP ? plan.ticks : SHORT_TASK_REPEATS;
}

void race(Contender **contenders, size_t count, Plan plan, Result *results)
{
    for (Task task = 0; task < TASK_COUNT; task++) {
        double times[MAX_CONTENDERS][MAX_ROUNDS] = {{0}};
        for (uint32_t round = 0; round < plan.rounds; round++) {
            for (size_t i = 0; i < count; i++) {
                times[i][round] = contenders[i]->time(contenders[i], task, repeats_of(task, plan));
            }
        }
        for (size_t i = 0; i < count; i++) {
            qsort(times[i], plan.rounds, sizeof(double), compare_doubles);
            results[i].ns[task] = times[i][plan.rounds / 2];
        }
    }
    for (size_t i = 0; i < count; i++) {
        results[i].engine = contenders[i]->engine;
        results[i].variant = contenders[i]->variant;
        results[i].escaped = contenders[i]->escaped;
        results[i].snapshot_bytes = contenders[i]->snapshot_bytes;
        contenders[i]->close(contenders[i]);
    }
}
