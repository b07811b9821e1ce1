#include "client/present/presenter.h"

#include "base/memory.h"

#include <math.h>

Stage *stage_create(const Replica *replica, bool is_plain_rollback)
{
    Stage *stage = must_allocate(1, sizeof *stage);
    stage->replica = replica;
    stage->is_plain_rollback = is_plain_rollback;
    stage->reel.predictor = replica->predictor;
    return stage;
}

void stage_free(Stage *stage)
{
    free(stage);
}

static const Table *table_of(const Stage *stage)
{
    return stage->replica->predictor->world->table;
}

static Tick earlier_of(Tick a, Tick b)
{
    return tick_is_before(a, b) ? a : b;
}

static void take_verdict(Stage *stage, Tick tick)
{
    stage->verdict_tick = tick;
    stage->verdict = reel_view(&stage->reel, tick)->scoreboard;
}

static void start_afresh(Stage *stage, TickTime present, int64_t now_us)
{
    const Replica *replica = stage->replica;
    if (stage->clock_starts == 0) {
        take_verdict(stage, predictor_nearest(replica->predictor,
                                              earlier_of(present.tick, replica->verified)));
    }
    stage->clock_starts = replica->clock_starts;
    stage->drawn_us = now_us;
    stage->reel.origin = present.tick;
    stage->clock = (DrawClock){0};
    const Actor unseen = {.time = -MOST_LAG_TICKS};
    for (int i = 0; i < MAX_BALLS; i++) {
        stage->balls[i] = unseen;
    }
    for (int i = 0; i < MAX_MOVERS; i++) {
        stage->movers[i] = unseen;
    }
}

static float remoteness_of_part(const Viewpoint *viewpoint, uint32_t element)
{
    const Element *part = &viewpoint->table->spec.elements[element];
    return mode_remoteness(viewpoint, element_is(part, TRAIT_ROUND)
                                          ? part->a
                                          : phys_scale(phys_add(part->a, part->b), 0.5f));
}

static void take_viewpoint(Stage *stage, const Scoreboard *predicted)
{
    const Table *table = table_of(stage);
    uint32_t seat = replica_seat(stage->replica);
    uint32_t rivals = view_rivals(predicted, seat) | view_rivals(&stage->verdict, seat);
    Viewpoint *viewpoint = &stage->clock.viewpoint;
    Viewpoint before = *viewpoint;
    *viewpoint =
        (Viewpoint){table, seat, stage->is_plain_rollback ? 0 : rivals, stage->verdict.turn};
    if (before.table == table && before.rivals == viewpoint->rivals &&
        before.turn == viewpoint->turn) {
        return;
    }
    for (uint32_t i = 0; i < table->mover_count; i++) {
        stage->mover_remoteness[i] = remoteness_of_part(viewpoint, table->movers[i]);
    }
    for (uint32_t i = 0; i < table->lamp_count; i++) {
        stage->lamp_remoteness[i] = remoteness_of_part(viewpoint, table->lamps[i]);
    }
}

static void advance_clock(Stage *stage, TickTime present, int64_t now_us)
{
    Reel *reel = &stage->reel;
    draw_clock_advance(&stage->clock, fmax(reel_time(reel, present), stage->clock.present),
                       reel_time(reel, (TickTime){stage->replica->predictor->settled, 0}),
                       (double)max_int(now_us - stage->drawn_us, 0) / TICK_US);
    stage->drawn_us = now_us;
}

/* Eases a ball from where it was drawn towards `ball`. False if it has to jump there. */
static bool ease_ball(const Stage *stage, Actor *actor, const BallView *revised,
                      const BallView *ball)
{
    if (ball->id != actor->id || revised->id != actor->id) {
        return false;
    }
    PhysVec drawn = phys_add(actor->position, actor->fade.offset);
    bool was_fading = smoothing_is_on(&actor->fade);
    if (!smoothing_update(&actor->fade, actor->position, revised->position,
                          stage->clock.elapsed_ticks)) {
        return false;
    }
    if (!was_fading && !smoothing_is_on(&actor->fade)) {
        return true;
    }
    /* What is within the player's reach must be there to be hit. */
    return smoothing_keep_clear(&actor->fade, table_of(stage), drawn, ball->position) &&
           (actor->time == stage->clock.present ||
            mode_remoteness(&stage->clock.viewpoint, phys_add(ball->position, actor->fade.offset)) >
                0);
}

static void draw_ball(Stage *stage, uint32_t index, Frame *frame)
{
    Reel *reel = &stage->reel;
    Actor *actor = &stage->balls[index];
    DrawTime before = actor->time;
    BallView revised = reel_ball(reel, index, before);
    actor->time = draw_time_of_ball(&stage->clock, reel, index, before);
    BallView ball = reel_ball(reel, index, actor->time);

    bool is_cut = actor->time - before > STALE_TICKS || !ease_ball(stage, actor, &revised, &ball);
    actor->fade = is_cut ? (ErrorSmoothing){0} : actor->fade;
    actor->id = ball.id;
    actor->position = ball.position;

    TickTime at = reel_tick_time(reel, actor->time);
    ball.position = phys_add(ball.position, actor->fade.offset);
    frame->view.balls[index] = ball;
    frame->timings[index] =
        (BallTiming){at.tick, at.fraction, (float)(stage->clock.present - actor->time), is_cut};
    view_copy_ball_status(&frame->view, reel_view(reel, at.tick), index);
}

static void draw_mover(Stage *stage, uint32_t index, Frame *frame)
{
    Actor *actor = &stage->movers[index];
    if (!frame->is_fresh) {
        PhysVec revised = reel_mover(&stage->reel, index, actor->time).position;
        smoothing_update(&actor->fade, actor->position, revised, stage->clock.elapsed_ticks);
    }
    actor->time = fmax(actor->time, draw_time_at(&stage->clock, stage->mover_remoteness[index]));
    MoverView mover = reel_mover(&stage->reel, index, actor->time);
    actor->position = mover.position;
    mover.position = phys_add(mover.position, actor->fade.offset);
    frame->view.movers[index] = mover;
}

/* A lamp is at the time of its place, except that a strike shows just when its ball gets there. */
static void draw_lamps(Stage *stage, Frame *frame)
{
    const Table *table = table_of(stage);
    const Predictor *predictor = stage->replica->predictor;
    Tick ticks[MAX_LAMPS] = {0};
    for (uint32_t i = 0; i < table->lamp_count; i++) {
        ticks[i] =
            reel_tick_time(&stage->reel, draw_time_at(&stage->clock, stage->lamp_remoteness[i]))
                .tick;
    }
    Tick first = predictor_nearest(predictor, frame->view.tick - MOST_LAG_TICKS);
    for (Tick tick = first; !tick_is_before(frame->view.tick, tick); tick++) {
        const Events *events = &predictor_moment(predictor, tick)->events;
        for (const Event *event = events->items; event < events->items + events->count; event++) {
            if (event->kind == EVENT_STRIKE) {
                Tick *lamp = &ticks[table->spec.elements[event->element].lamp];
                Tick ball = frame->timings[event->ball].tick;
                *lamp = tick_is_before(ball, tick) != tick_is_before(*lamp, tick) ? ball : *lamp;
            }
        }
    }
    for (uint32_t i = 0; i < table->lamp_count; i++) {
        frame->view.lamps[i] = reel_view(&stage->reel, ticks[i])->lamps[i];
    }
}

/* A score waits for the server's hash, and for every ball to be drawn that far. */
static void draw_verdict(Stage *stage, Frame *frame)
{
    const Replica *replica = stage->replica;
    Tick tick = replica->verified;
    for (uint32_t ball = 0; ball < table_of(stage)->spec.mode->max_balls; ball++) {
        tick = earlier_of(tick, frame->timings[ball].tick);
    }
    tick = predictor_nearest(replica->predictor, tick);
    if (tick_is_before(stage->verdict_tick, tick) && !tick_is_before(replica->verified, tick)) {
        cue_sheet_tell_verdicts(&stage->cues, replica->predictor, stage->verdict_tick, tick, frame);
        take_verdict(stage, tick);
    }
    view_apply_confirmed(&frame->view.scoreboard, &stage->verdict);
}

void stage_draw(Stage *stage, int64_t now_us, Frame *frame)
{
    const Replica *replica = stage->replica;
    TickTime present = replica_present(replica, now_us);
    frame->is_fresh = stage->clock_starts != replica->clock_starts;
    frame->cue_count = 0;
    if (frame->is_fresh) {
        start_afresh(stage, present, now_us);
    }
    advance_clock(stage, present, now_us);
    frame->view = *reel_view(&stage->reel, reel_tick_time(&stage->reel, stage->clock.present).tick);
    memset(frame->timings, 0, sizeof frame->timings);
    take_viewpoint(stage, &frame->view.scoreboard);

    for (uint32_t ball = 0; ball < table_of(stage)->spec.mode->max_balls; ball++) {
        draw_ball(stage, ball, frame);
    }
    for (uint32_t mover = 0; mover < table_of(stage)->mover_count; mover++) {
        draw_mover(stage, mover, frame);
    }
    draw_lamps(stage, frame);
    draw_verdict(stage, frame);
    cue_sheet_tell_hits(&stage->cues, replica->predictor, replica->verified, frame);
}
