#include "netcode/server/net_stats.h"

#include "base/clock.h"
#include "base/scalar.h"

/* Of a second's counts, into the next. */
static const float kept = 0.7f;

void link_gauge_count_input(LinkGauge *gauge, bool was_late)
{
    gauge->late_inputs.bad += (float)was_late;
    gauge->late_inputs.all++;
}

void link_gauge_count_trip(LinkGauge *gauge, int64_t trip_us)
{
    gauge->trips_us += trip_us;
    gauge->trip_count++;
}

static void count_loss(Loss *loss, Reception total)
{
    float expected = (float)(total.expected - loss->counted.expected);
    loss->share.bad += expected - (float)(total.received - loss->counted.received);
    loss->share.all += expected;
    loss->counted = total;
}

void link_gauge_count_reception(LinkGauge *gauge, Reception reception)
{
    count_loss(&gauge->down, reception);
}

static uint32_t read_percent(Share *share)
{
    float percent = share->all > 0 ? 100 * share->bad / share->all : 0;
    *share = (Share){share->bad * kept, share->all * kept};
    return (uint32_t)clampf(percent + 0.5f, 0, 100);
}

LinkQuality link_gauge_read(LinkGauge *gauge, const Channel *channel, uint32_t rtt_ms)
{
    count_loss(&gauge->up, channel_reception(channel));
    /* The link's own figure is the finer, but it stays high for long after either end has stalled.
     */
    if (gauge->trip_count > 0) {
        rtt_ms = (uint32_t)clamp_int(gauge->trips_us / gauge->trip_count / MS_US, 0, rtt_ms);
    }
    gauge->trips_us = gauge->trip_count = 0;
    int64_t loss = max_int(read_percent(&gauge->up.share), read_percent(&gauge->down.share));
    return (LinkQuality){rtt_ms, (uint32_t)loss, read_percent(&gauge->late_inputs)};
}
