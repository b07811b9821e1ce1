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
