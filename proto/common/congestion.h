/* Notices that a queue has built up on the way to the peer, and spaces tick packets out until it
 * has drained.
 *
 * Each tick packet repeats all that is unacknowledged, so without this a delay makes larger packets
 * and they make more delay. Sending less often loses nothing, since the next packet has it all.
 *
 * The signal is delay and not loss: how far the latest sample is above the least recent one. A
 * sample may be a round trip or one way, and may have any constant added to it. */
#pragma once

#include "proto/common/game_spec.h"

typedef struct Congestion {
    int64_t usual_gap_us; /* between packets on a free link */
    int64_t base_us;      /* the delay with no queue, or INT64_MAX before the first sample */
    int64_t clear_us;     /* when the way was last known to be clear */
    int64_t sent_us;
    int64_t sampled_us;
    int64_t sample_gap_us; /* the longest of late between two samples */
    bool was_long;         /* the latest sample's queue */
    bool is_congested;
    int64_t eased_us;     /* when a queue last drained, or `least_gap_us` last shrank */
    int64_t least_gap_us; /* on a link that keeps getting congested; otherwise 0 */
    /* The samples since the state changed or the base was last reviewed: the least of each half. */
    bool has_window;
    int64_t window_start_us, early_us, late_us;
} Congestion;

/* `base_us` is a first sample, or INT64_MAX. Follow it with congestion_ignore_delay. */
Congestion congestion_start(int64_t usual_gap_us, int64_t base_us);

/* Says that no sample can be expected before this time, so that their lack is no sign of a queue.
 */
void congestion_ignore_delay(Congestion *congestion, int64_t until_us);

void congestion_observe(Congestion *congestion, int64_t delay_us, int64_t now_us);

/* Whether a packet may go now, which then counts as sent. It is always true on a free link. */
bool congestion_try_send(Congestion *congestion, int64_t now_us);
