#include "client/present/misprediction_stats.h"

#include "netcode/client/event_tracker.h"

static bool is_among(uint32_t seats, uint32_t seat)
{
    return seat < MAX_SEATS && (seats >> seat & 1) != 0;
}

static void check_scores(Audit *audit, const Scoreboard *scoreboard)
{
    for (int seat = 0; seat < MAX_SEATS; seat++) {
        audit->stats->withdrawn_scores +=
            scoreboard->lineup == audit->shown.lineup &&
            scoreboard->seats[seat].score < audit->shown.seats[seat].score;
    }
    audit->shown = *scoreboard;
}

/* The seat that a ball reached in this event, or NO_SEAT. */
static uint32_t seat_reached(const Table *table, const Event *event)
{
    if (event->kind == EVENT_SCORE) {
        return table->spec.elements[event->element].seat;
    }
    bool is_launch = event->kind == EVENT_SERVE && event->element != NO_ELEMENT;
    return event->kind == EVENT_TOUCH || event->kind == EVENT_DRAIN || is_launch ? event->seat
                                                                                 : NO_SEAT;
}

static void count_plays(Audit *audit, const Replica *replica, uint32_t rivals)
{
    const Predictor *predictor = replica->predictor;
    for (audit->counted = predictor_nearest(predictor, audit->counted);
         tick_is_before(audit->counted, replica->verified);) {
        const Events *events = &predictor_moment(predictor, ++audit->counted)->events;
        for (uint32_t i = 0; i < events->count; i++) {
            audit->stats->rival_plays +=
                is_among(rivals, seat_reached(predictor->world->table, &events->items[i]));
        }
    }
}

static void note_sightings(Audit *audit, const Frame *frame)
{
    for (uint32_t i = 0; i < MAX_BALLS && audit->pending_count < MAX_SIGHTINGS; i++) {
        const BallView *ball = &frame->view.balls[i];
        Sighting seen = {frame->timings[i].tick, ball->id, (uint16_t)ball->hits,
                         (uint8_t)ball->owner, (uint8_t)i};
        if (ball->id != 0 && memcmp(&seen, &audit->latest[i], sizeof seen) != 0) {
            audit->pending[audit->pending_count++] = audit->latest[i] = seen;
        }
    }
}

static bool agrees(const Sighting *seen, const BallView *truth)
{
    return seen->id == truth->id && seen->hits == truth->hits && seen->owner == truth->owner;
}

static void judge(Audit *audit, Sighting seen, Reel *reel, uint32_t rivals)
{
    BallView truth = reel_view(reel, seen.tick)->balls[seen.ball];
    BallView soon = reel_view(reel, seen.tick + SAME_EVENT_TICKS)->balls[seen.ball];
    if (truth.id != seen.id || agrees(&seen, &truth) || agrees(&seen, &soon)) {
        return;
    }
    bool is_false_hit = seen.hits >= truth.hits && is_among(rivals, seen.owner);
    bool is_false_miss = seen.hits <= truth.hits && is_among(rivals, truth.owner);
    /* A play is known by the number of hits before it. */
    seen.hits = (uint16_t)(seen.hits - (seen.hits >= truth.hits));
    Sighting *last = &audit->last_phantom[seen.ball];
    if ((is_false_hit || is_false_miss) && (last->id != seen.id || last->hits != seen.hits)) {
        audit->stats->phantoms++;
        *last = seen;
    }
}

static void judge_sightings(Audit *audit, const Replica *replica, Reel *reel, uint32_t rivals)
{
    uint32_t kept = 0;
    for (uint32_t i = 0; i < audit->pending_count; i++) {
        Sighting seen = audit->pending[i];
        if (ticks_between(seen.tick, replica->verified) < SAME_EVENT_TICKS) {
            audit->pending[kept++] = seen;
        } else if (!tick_is_before(seen.tick, replica->predictor->oldest)) {
            judge(audit, seen, reel, rivals);
        }
    }
    audit->pending_count = kept;
}

void audit_frame(Audit *audit, const Frame *frame, const Replica *replica, Reel *reel)
{
    if (!audit->has_begun) {
        audit->has_begun = true;
        audit->counted = replica->verified;
    }
    uint32_t rivals = view_rivals(&frame->view.scoreboard, replica_seat(replica));
    check_scores(audit, &frame->view.scoreboard);
    count_plays(audit, replica, rivals);
    note_sightings(audit, frame);
    judge_sightings(audit, replica, reel, rivals);
}
