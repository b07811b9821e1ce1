#include "client/present/misprediction_stats.h"

#include "game/netcode.h"

static bool is_among(uint32_t seats, uint32_t seat)
{
    return seat < MAX_SEATS && (seats >> seat & 1) != 0;
}

static void check_scores(MispredictionMeter *meter, const Scoreboard *scoreboard)
{
    for (int seat = 0; seat < MAX_SEATS; seat++) {
        meter->stats->withdrawn_scores +=
            scoreboard->lineup == meter->shown.lineup &&
            scoreboard->seats[seat].score < meter->shown.seats[seat].score;
    }
    meter->shown = *scoreboard;
}

/* The seat that a ball reached in this event, or NO_SEAT. */
static uint32_t seat_reached(const Table *table, const Event *event)
{
    if (event->kind == EVENT_SCORE) {
        return table->spec.elements[event->element].seat;
    }
    bool is_launch = event->kind == EVENT_SERVE && event->element != NO_ELEMENT;
    return event->kind == EVENT_BALL_TOUCH || event->kind == EVENT_DRAIN || is_launch ? event->seat
                                                                                      : NO_SEAT;
}

static void count_plays(MispredictionMeter *meter, const ViewHistory *history, uint32_t rivals)
{
    for (meter->counted = view_history_nearest(history, meter->counted);
         tick_is_before(meter->counted, history->time.verified);) {
        Events events = netcode_events(net_client_events_at(history->client, ++meter->counted));
        for (uint32_t i = 0; i < events.count; i++) {
            meter->stats->rival_plays +=
                is_among(rivals, seat_reached(meter->table, &events.items[i]));
        }
    }
}

static void note_drawn_outcomes(MispredictionMeter *meter, const Frame *frame)
{
    for (uint32_t i = 0; i < MAX_BALLS && meter->pending_count < MAX_SIGHTINGS; i++) {
        const BallView *ball = &frame->view.balls[i];
        DrawnOutcome seen = {frame->timings[i].tick, ball->id, (uint16_t)ball->hits,
                             (uint8_t)ball->owner, (uint8_t)i};
        if (ball->id != 0 && memcmp(&seen, &meter->latest[i], sizeof seen) != 0) {
            meter->pending[meter->pending_count++] = meter->latest[i] = seen;
        }
    }
}

static bool agrees(const DrawnOutcome *seen, const BallView *truth)
{
    return seen->id == truth->id && seen->hits == truth->hits && seen->owner == truth->owner;
}

static void judge(MispredictionMeter *meter, DrawnOutcome seen, ViewHistory *history,
                  uint32_t rivals)
{
    BallView truth = view_history_at(history, seen.tick)->balls[seen.ball];
    BallView soon = view_history_at(history, seen.tick + SAME_EVENT_TICKS)->balls[seen.ball];
    if (truth.id != seen.id || agrees(&seen, &truth) || agrees(&seen, &soon)) {
        return;
    }
    bool is_false_hit = seen.hits >= truth.hits && is_among(rivals, seen.owner);
    bool is_false_miss = seen.hits <= truth.hits && is_among(rivals, truth.owner);
    /* A play is known by the number of hits before it. */
    seen.hits = (uint16_t)(seen.hits - (seen.hits >= truth.hits));
    DrawnOutcome *last = &meter->last_phantom[seen.ball];
    if ((is_false_hit || is_false_miss) && (last->id != seen.id || last->hits != seen.hits)) {
        meter->stats->phantoms++;
        *last = seen;
    }
}

static void judge_drawn_outcomes(MispredictionMeter *meter, ViewHistory *history, uint32_t rivals)
{
    uint32_t kept = 0;
    for (uint32_t i = 0; i < meter->pending_count; i++) {
        DrawnOutcome seen = meter->pending[i];
        if (ticks_between(seen.tick, history->time.verified) < SAME_EVENT_TICKS) {
            meter->pending[kept++] = seen;
        } else if (!tick_is_before(seen.tick, history->time.oldest)) {
            judge(meter, seen, history, rivals);
        }
    }
    meter->pending_count = kept;
}

void misprediction_meter_add(MispredictionMeter *meter, const Frame *frame, ViewHistory *history)
{
    if (!meter->has_begun) {
        meter->has_begun = true;
        meter->counted = history->time.verified;
    }
    uint32_t rivals =
        view_rivals(&frame->view.scoreboard, net_client_status(history->client)->slot);
    check_scores(meter, &frame->view.scoreboard);
    count_plays(meter, history, rivals);
    note_drawn_outcomes(meter, frame);
    judge_drawn_outcomes(meter, history, rivals);
}
