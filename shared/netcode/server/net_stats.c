#include "netcode/server/net_stats.h"

#include "base/scalar.h"
#include "base/time_units.h"
#include "proto/transport/transport.h"

/* The part of a second's counts that is carried into the next. */
static const float kept = 0.7f;

void stats_count_input(NetStats *stats, bool was_late)
{
    stats->late_inputs.bad += (float)was_late;
    stats->late_inputs.all++;
}

void stats_count_round_trip(NetStats *stats, int64_t round_trip_us)
{
    stats->round_trips_us += round_trip_us;
    stats->round_trip_count++;
}

static void count_loss(PacketLoss *loss, WireReception total)
{
    float expected = (float)(total.expected - loss->counted.expected);
    loss->share.bad += expected - (float)(total.received - loss->counted.received);
    loss->share.all += expected;
    loss->counted = total;
}

void stats_count_reception(NetStats *stats, WireReception reception)
{
    count_loss(&stats->down, reception);
}

static uint32_t read_percent(DecayingShare *share)
{
    float percent = share->all > 0 ? 100 * share->bad / share->all : 0;
    *share = (DecayingShare){share->bad * kept, share->all * kept};
    return (uint32_t)clampf(percent + 0.5f, 0, 100);
}

NetQuality stats_read_quality(NetStats *stats, const SecureChannel *channel)
{
    count_loss(&stats->up, wire_reception(channel));
    /* The transport's figure is the finer, but stays high for long after either end has stalled. */
    uint32_t rtt_ms = transport_rtt_ms(channel->transport, channel->peer);
    if (stats->round_trip_count > 0) {
        rtt_ms =
            (uint32_t)clamp_int(stats->round_trips_us / stats->round_trip_count / MS_US, 0, rtt_ms);
    }
    stats->round_trips_us = stats->round_trip_count = 0;
    int64_t loss = max_int(read_percent(&stats->up.share), read_percent(&stats->down.share));
    return (NetQuality){rtt_ms, (uint32_t)loss, read_percent(&stats->late_inputs)};
}
