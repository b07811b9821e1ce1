#include "netcode/client/event_tracker.h"

#include "game/mode.h"

#include <stdlib.h>

static bool is_verdict(const Event *event)
{
    return event->kind == EVENT_SCORE || event->kind == EVENT_DRAIN || event->kind == EVENT_WIN;
}

/* A bounce that moves may meet the next piece of the same wall. */
static bool is_same(const Event *a, const Event *b)
{
    return a->kind == b->kind && a->ball == b->ball && a->seat == b->seat &&
           (a->kind != EVENT_STRIKE || a->element == b->element);
}

static const Events *events_at(const Predictor *predictor, Tick tick)
{
    static const Events none;
    return predictor_nearest(predictor, tick) == tick ? &predictor_moment(predictor, tick)->events
                                                      : &none;
}

static void tell(Frame *frame, Cue cue)
{
    if (frame->cue_count < MAX_FRAME_CUES) {
        frame->cues[frame->cue_count++] = cue;
    }
}

/* Moves the cue to where the history now has its event. False if that has none near. */
static bool follow(Cue *cue, const Predictor *predictor)
{
    for (int32_t i = 0; i <= 2 * SAME_EVENT_TICKS; i++) {
        Tick tick = cue->tick + (Tick)(i % 2 == 0 ? i / 2 : -(i + 1) / 2);
        const Events *events = events_at(predictor, tick);
        for (uint32_t n = 0; n < events->count; n++) {
            if (is_same(&events->items[n], &cue->event)) {
                cue->tick = tick;
                cue->event = events->items[n];
                return true;
            }
        }
    }
    return false;
}

static void judge(Cue *cue, const Predictor *predictor, Tick verified, Frame *frame)
{
    bool happens = follow(cue, predictor);
    if (ticks_between(cue->tick, verified) >= (happens ? 0 : SAME_EVENT_TICKS)) {
        cue->state = happens ? CUE_VERIFIED : CUE_CANCELLED;
        cue->is_first = false;
        tell(frame, *cue);
    }
}

/* A cue is kept until its fate is known and its event could no longer be told again. */
static void review(CueSheet *sheet, const Predictor *predictor, Tick verified, Frame *frame)
{
    uint32_t kept = 0;
    for (uint32_t i = 0; i < sheet->count; i++) {
        Cue cue = sheet->told[i];
        if (cue.state == CUE_PREDICTED && frame->cue_count < MAX_FRAME_CUES) {
            judge(&cue, predictor, verified, frame);
        }
        int32_t age = ticks_between(cue.tick, frame->timings[cue.event.ball].tick);
        if (cue.state == CUE_PREDICTED || age <= STALE_TICKS + SAME_EVENT_TICKS) {
            sheet->told[kept++] = cue;
        }
    }
    sheet->count = kept;
}

static bool was_told(const CueSheet *sheet, const Event *event, Tick tick)
{
    for (const Cue *cue = sheet->told; cue < sheet->told + sheet->count; cue++) {
        if (is_same(&cue->event, event) &&
            llabs(ticks_between(cue->tick, tick)) <= SAME_EVENT_TICKS) {
            return true;
        }
    }
    return false;
}

static void tell_hits_of(CueSheet *sheet, uint32_t ball, const Predictor *predictor, Tick verified,
                         Frame *frame)
{
    Tick reached = frame->timings[ball].tick;
    for (Tick tick = reached - STALE_TICKS; tick != reached + 1; tick++) {
        const Events *events = events_at(predictor, tick);
        for (const Event *event = events->items; event < events->items + events->count; event++) {
            if (event->ball == ball && !is_verdict(event) && !was_told(sheet, event, tick) &&
                sheet->count < MAX_KEPT_CUES && frame->cue_count < MAX_FRAME_CUES) {
                CueState state = tick_is_before(verified, tick) ? CUE_PREDICTED : CUE_VERIFIED;
                sheet->told[sheet->count] = (Cue){++sheet->last_id, state, true, tick, *event};
                tell(frame, sheet->told[sheet->count++]);
            }
        }
    }
}

void cue_sheet_tell_hits(CueSheet *sheet, const Predictor *predictor, Tick verified, Frame *frame)
{
    review(sheet, predictor, verified, frame);
    for (uint32_t ball = 0; ball < predictor->world->table->spec.mode->max_balls; ball++) {
        tell_hits_of(sheet, ball, predictor, verified, frame);
    }
}

void cue_sheet_tell_verdicts(CueSheet *sheet, const Predictor *predictor, Tick from, Tick to,
                             Frame *frame)
{
    /* A verdict waits for the server anyway, so it may be later than a hit. */
    for (uint32_t age = (uint32_t)min_int(to - from, TICKS_PER_SECOND / 2); age-- > 0;) {
        const Events *events = events_at(predictor, to - age);
        for (const Event *event = events->items; event < events->items + events->count; event++) {
            if (is_verdict(event)) {
                tell(frame, (Cue){++sheet->last_id, CUE_VERIFIED, true, to - age, *event});
            }
        }
    }
}
