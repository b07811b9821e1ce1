#include "proto/common/congestion.h"

#include "base/scalar.h"

/* A sample shows a clear way if its queue is shorter than this; in congestion, than half of it. */
#define SHORT_QUEUE_US (60 * MS_US)
/* Two samples in a row of a longer queue than this are proof enough. */
#define LONG_QUEUE_US (140 * MS_US)
/* Jitter and a few losses in a row do not hide a clear way for this long. */
#define PATIENCE_US (100 * MS_US)
#define WINDOW_US (1500 * MS_US)

/* Congestion that is back this soon means a link that is too narrow for the full rate. Packets then
 * stay a step further apart, and try a step closer again after a while. */
#define RELAPSE_US (2 * SECOND_US)
#define MIN_DRAIN_US (500 * MS_US) /* a shorter spell was only jitter */
#define GAP_STEP_US (22 * MS_US)
#define PROBE_US (15 * SECOND_US)

/* The gap between packets is this fraction of the time since the way was clear. */
enum { GAP_DIVISOR = 3 };

/* A gap between samples is forgotten in this many times its length. */
enum { GAP_MEMORY = 32 };

Congestion congestion_start(int64_t usual_gap_us, int64_t base_us)
{
    return (Congestion){.usual_gap_us = usual_gap_us, .base_us = base_us};
}

void congestion_ignore_delay(Congestion *congestion, int64_t until_us)
{
    if (!congestion->is_congested) {
        congestion->clear_us = max_int(congestion->clear_us, until_us);
    }
}

static void enter_congestion(Congestion *congestion, int64_t now_us)
{
    if (congestion->is_congested) {
        return;
    }
    if (congestion->eased_us != 0 && now_us - congestion->eased_us < RELAPSE_US) {
        congestion->least_gap_us = min_int(congestion->least_gap_us + GAP_STEP_US, 2 * GAP_STEP_US);
    }
    congestion->is_congested = true;
    congestion->has_window = false;
}

static void note_clear(Congestion *congestion, int64_t now_us)
{
    bool has_drained = now_us - congestion->clear_us > MIN_DRAIN_US;
    congestion->clear_us = now_us;
    if (congestion->is_congested) {
        congestion->is_congested = congestion->has_window = false;
        congestion->eased_us = has_drained ? now_us : congestion->eased_us;
    } else if (congestion->least_gap_us > 0 && now_us - congestion->eased_us >= PROBE_US) {
        congestion->least_gap_us -= GAP_STEP_US;
        congestion->eased_us = now_us;
    }
}

/* Raises the base to follow a longer route or a drifting clock. A delay that does not fall while we
 * send next to nothing is no queue of ours, so it counts as a longer route too. */
static void review_base(Congestion *congestion, int64_t delay_us, int64_t now_us)
{
    int64_t age_us = now_us - congestion->window_start_us;
    if (congestion->has_window && age_us >= WINDOW_US) {
        int64_t late_us = min_int(congestion->late_us, delay_us);
        if (!congestion->is_congested) {
            congestion->base_us = min_int(congestion->early_us, late_us);
        } else if (congestion->early_us - late_us < SHORT_QUEUE_US / 2) {
            congestion->base_us = late_us;
            congestion->clear_us = now_us; /* nothing has drained, so nothing can relapse */
            note_clear(congestion, now_us);
        }
        congestion->has_window = false;
    }
    if (!congestion->has_window) {
        congestion->has_window = true;
        congestion->window_start_us = now_us;
        congestion->early_us = congestion->late_us = INT64_MAX;
        age_us = 0;
    }
    int64_t *least_us = age_us < WINDOW_US / 2 ? &congestion->early_us : &congestion->late_us;
    *least_us = min_int(*least_us, delay_us);
    congestion->base_us = min_int(congestion->base_us, delay_us);
}

void congestion_observe(Congestion *congestion, int64_t delay_us, int64_t now_us)
{
    review_base(congestion, delay_us, now_us);
    int64_t gap_us = congestion->sampled_us != 0 ? now_us - congestion->sampled_us : 0;
    congestion->sample_gap_us = min_int(
        max_int(gap_us, congestion->sample_gap_us - gap_us / GAP_MEMORY), LONGEST_PACKET_GAP_US);
    congestion->sampled_us = now_us;
    int64_t queue_us = delay_us - congestion->base_us;
    if (queue_us < SHORT_QUEUE_US / (congestion->is_congested ? 2 : 1)) {
        note_clear(congestion, now_us);
    } else if (queue_us > LONG_QUEUE_US && congestion->was_long) {
        enter_congestion(congestion, now_us);
    }
    congestion->was_long = queue_us > LONG_QUEUE_US;
}

bool congestion_try_send(Congestion *congestion, int64_t now_us)
{
    int64_t unclear_us = now_us - congestion->clear_us;
    /* Samples are far apart under heavy loss, and when the other way is congested. Neither is a
     * reason to back off. */
    int64_t gap_us = max_int(congestion->usual_gap_us, 2 * congestion->sample_gap_us);
    if (unclear_us > gap_us + PATIENCE_US) {
        enter_congestion(congestion, now_us);
    }
    int64_t wait_us =
        congestion->is_congested
            ? clamp_int(unclear_us / GAP_DIVISOR, congestion->least_gap_us, LONGEST_PACKET_GAP_US)
            : congestion->least_gap_us;
    if (now_us - congestion->sent_us < wait_us) {
        return false;
    }
    congestion->sent_us = now_us;
    return true;
}
