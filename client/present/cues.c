#include "client/present/cues.h"

_Static_assert((int)CUE_PREDICTED == (int)NET_EVENT_PREDICTED &&
                   (int)CUE_VERIFIED == (int)NET_EVENT_VERIFIED &&
                   (int)CUE_CANCELLED == (int)NET_EVENT_CANCELLED,
               "a cue's state is its event's");

/* A score waits for the server anyway, so it may be later than a hit. */
enum { STALE_SCORE_TICKS = TICKS_PER_SECOND / 2 };

typedef struct CueTiming {
    const Frame *frame;
    uint32_t new_score_ticks; /* the last this many, up to `shown_until` */
    Tick shown_until;
} CueTiming;

static bool is_due(void *context, const NetEvent *report)
{
    const CueTiming *timing = context;
    const Event *event = report->data;
    if (event->kind == EVENT_SCORE || event->kind == EVENT_DRAIN || event->kind == EVENT_WIN) {
        return timing->shown_until - report->tick < timing->new_score_ticks;
    }
    return event->ball < MAX_BALLS &&
           timing->frame->timings[event->ball].tick - report->tick <= STALE_TICKS;
}

void cues_collect(NetClient *client, Tick shown_from, Tick shown_until, Frame *frame)
{
    CueTiming timing = {frame, (uint32_t)min_int(shown_until - shown_from, STALE_SCORE_TICKS),
                        shown_until};
    NetEvent reports[MAX_FRAME_CUES];
    frame->cue_count = net_client_poll_events(client, is_due, &timing, reports, MAX_FRAME_CUES);
    for (uint32_t i = 0; i < frame->cue_count; i++) {
        const NetEvent *report = &reports[i];
        frame->cues[i] = (Cue){report->id, (CueState)report->state, report->is_first, report->tick,
                               *(const Event *)report->data};
    }
}
