#include "client/app/status/net_history.h"

#include "base/time_units.h"

enum { SAMPLES_A_SECOND = 5 };

/* The growth of one counter divided by that of another. 0 if either was reset or has not grown. */
static float ratio_since(uint64_t numerator, uint64_t old_numerator, uint64_t denominator,
                         uint64_t old_denominator)
{
    return denominator > old_denominator && numerator > old_numerator
               ? (float)(numerator - old_numerator) / (float)(denominator - old_denominator)
               : 0;
}

void net_history_update(NetHistory *history, const ClientStatus *status, int64_t now_us)
{
    if (now_us < history->next_us) {
        return;
    }
    const NetClientStats *now = &status->stats;
    const NetClientStats *old = &history->stats;
    float *sample = history->samples[history->count++ % NET_SAMPLES];
    sample[NET_ROUND_TRIP] = (float)status->rtt_ms;
    sample[NET_LOSS] = status->phase == NET_PHASE_RESUMING
                           ? 100
                           : 100 * clampf(ratio_since(now->packets_expected - now->packets_received,
                                                      old->packets_expected - old->packets_received,
                                                      now->packets_expected, old->packets_expected),
                                          0, 1);
    sample[NET_LEAD] =
        ratio_since(now->lead_ticks, old->lead_ticks, now->inputs_sent, old->inputs_sent);
    sample[NET_ROLLBACK] =
        ratio_since(now->rolled_back_ticks, old->rolled_back_ticks, now->rollbacks, old->rollbacks);
    sample[NET_REPAIRS] = now->repairs > old->repairs;
    history->stats = *now;
    history->next_us = now_us + SECOND_US / SAMPLES_A_SECOND;
}

float net_history_at(const NetHistory *history, NetMetric metric, uint32_t age)
{
    return age < history->count ? history->samples[(history->count - 1 - age) % NET_SAMPLES][metric]
                                : 0;
}

float net_history_mean(const NetHistory *history, NetMetric metric)
{
    uint32_t newest = history->count % SAMPLES_A_SECOND;
    float sum = 0;
    float counted = 0;
    for (uint32_t age = newest; age < newest + 2 * SAMPLES_A_SECOND; age++) {
        float value = net_history_at(history, metric, age);
        sum += value;
        counted += metric == NET_LOSS || value > 0;
    }
    return counted > 0 ? sum / counted : 0;
}

LinkGrade link_grade(const NetQuality *link)
{
    if (link->rtt_ms >= BAD_RTT_MS || link->loss_percent >= BAD_LOSS_PERCENT ||
        link->late_percent >= 5) {
        return LINK_BAD;
    }
    return link->rtt_ms >= 130 || link->loss_percent >= 3 ? LINK_FAIR : LINK_GOOD;
}

static uint32_t badness(const NetQuality *link)
{
    return 100000 * link_grade(link) + (uint32_t)min_int(link->rtt_ms, 10000) +
           20 * (uint32_t)min_int(link->loss_percent, 100);
}

bool net_diagnose(const ClientStatus *status, char *out, size_t size)
{
    const NetQuality *links = status->qualities;
    uint32_t people = 0;
    uint32_t poor = 0;
    uint32_t worst = 0;
    for (uint32_t seat = 0; seat < MAX_SEATS; seat++) {
        people += status->roster.names[seat][0] != '\0';
        poor += link_grade(&links[seat]) != LINK_GOOD;
        worst = badness(&links[seat]) > badness(&links[worst]) ? seat : worst;
    }
    if (status->phase == NET_PHASE_RESUMING) {
        text_copy(out, size, "Nothing is coming from the server.");
        return true;
    }
    if (poor == 0) {
        text_copy(out, size, "Every player's link is good.");
        return false;
    }
    if (worst == status->seat) {
        text_copy(out, size, "Your link is");
    } else {
        text_format(out, size, "The link of %s is", status->roster.names[worst]);
    }
    text_append(out, size, " the weak one: %u ms, %u%% lost, %u%% late.%s", links[worst].rtt_ms,
                links[worst].loss_percent, links[worst].late_percent,
                poor > 1 && poor >= people ? " None is good, so it may be the server's." : "");
    return true;
}
