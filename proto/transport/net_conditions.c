#include "proto/transport/net_conditions.h"

#include "base/scalar.h"
#include "base/time_units.h"

static bool happens(double percent, uint32_t *random)
{
    return (double)random_between(random, 0, 100) < percent;
}

int conditions_copies(const NetConditions *conditions, uint32_t *random)
{
    if (happens(conditions->loss_percent, random)) {
        return 0;
    }
    return happens(conditions->duplicate_percent, random) ? 2 : 1;
}

int64_t conditions_delay_us(const NetConditions *conditions, uint32_t *random)
{
    double ms =
        conditions->rtt_ms / 2 + conditions->jitter_ms * (double)random_between(random, -1, 1);
    return max_int((int64_t)(ms * MS_US), 0);
}

bool bottleneck_pass(Bottleneck *queue, const NetConditions *conditions, size_t size,
                     int64_t *time_us)
{
    if (conditions->kbit <= 0) {
        *time_us = max_int(*time_us, queue->stalled_until_us);
        return true;
    }
    double us_per_byte = 8 * MS_US / conditions->kbit;
    double capacity = 1024 * (conditions->queue_kib > 0 ? conditions->queue_kib : 256);
    int64_t start_us = max_int(*time_us, queue->free_us);
    double waiting = (double)(start_us - max_int(*time_us, queue->stalled_until_us)) / us_per_byte;
    if (waiting + (double)size > capacity) {
        return false;
    }
    *time_us = queue->free_us = start_us + (int64_t)((double)size * us_per_byte);
    return true;
}

void bottleneck_stall(Bottleneck *queue, int64_t now_us, int64_t duration_us)
{
    queue->free_us = max_int(queue->free_us, now_us) + duration_us;
    queue->stalled_until_us = max_int(queue->stalled_until_us, now_us) + duration_us;
}
