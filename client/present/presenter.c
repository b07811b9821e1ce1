#include "client/present/presenter.h"

#include "base/memory.h"
#include "client/present/cues.h"
#include "game/mode.h"

#include <math.h>

/* A mover's time starts to follow a ball's at the first distance, and is the ball's at the second.
 */
static const float far_pixels = 200;
static const float near_pixels = 70;

Presenter *presenter_create(NetClient *client, const Table *table, bool is_plain_rollback)
{
    Presenter *presenter = must_allocate(1, sizeof *presenter);
    presenter->table = table;
    presenter->is_plain_rollback = is_plain_rollback;
    presenter->history.client = client;
    return presenter;
}

void presenter_free(Presenter *presenter)
{
    if (presenter != NULL) {
        ball_paths_release(&presenter->paths);
        free(presenter);
    }
}

static Tick earlier_of(Tick a, Tick b)
{
    return tick_is_before(a, b) ? a : b;
}

static void take_scores(Presenter *presenter, Tick tick)
{
    presenter->scores_tick = tick;
    presenter->scores = view_history_at(&presenter->history, tick)->scoreboard;
}

static void start_afresh(Presenter *presenter, TickTime present, int64_t now_us)
{
    const NetTime *time = &presenter->history.time;
    if (presenter->clock_resets == 0) {
        take_scores(presenter, view_history_nearest(&presenter->history,
                                                    earlier_of(present.tick, time->verified)));
    }
    presenter->clock_resets = time->clock_resets;
    presenter->drawn_us = now_us;
    presenter->history.origin = present.tick;
    presenter->clock = (DrawClock){0};
    const Actor unseen = {.time = -MAX_LAG_TICKS};
    for (int i = 0; i < MAX_BALLS; i++) {
        presenter->balls[i] = unseen;
    }
    for (int i = 0; i < MAX_MOVERS; i++) {
        presenter->movers[i] = unseen;
    }
}

static void take_viewpoint(Presenter *presenter, const Scoreboard *predicted)
{
    const Table *table = presenter->table;
    uint32_t seat = net_client_status(presenter->history.client)->slot;
    uint32_t rivals = view_rivals(predicted, seat) | view_rivals(&presenter->scores, seat);
    Viewpoint *viewpoint = &presenter->clock.viewpoint;
    Viewpoint before = *viewpoint;
    *viewpoint =
        (Viewpoint){table, seat, presenter->is_plain_rollback ? 0 : rivals, presenter->scores.turn};
    if (before.table == table && before.rivals == viewpoint->rivals &&
        before.turn == viewpoint->turn) {
        return;
    }
    presenter->paths.is_traced = false;
    for (uint32_t i = 0; i < table->mover_count; i++) {
        presenter->mover_remoteness[i] = part_remoteness(viewpoint, mover_element(table, i));
    }
    for (uint32_t i = 0; i < table->lamp_count; i++) {
        presenter->lamp_remoteness[i] =
            part_remoteness(viewpoint, &table->spec.elements[table->lamps[i]]);
    }
}

static void advance_clock(Presenter *presenter, TickTime present, int64_t now_us)
{
    ViewHistory *history = &presenter->history;
    draw_clock_advance(&presenter->clock,
                       fmax(view_history_draw_time(history, present), presenter->clock.present),
                       view_history_draw_time(history, (TickTime){history->time.confirmed, 0}),
                       (double)max_int(now_us - presenter->drawn_us, 0) / TICK_US);
    presenter->drawn_us = now_us;
}

/* Eases a ball from where it was drawn towards `ball`. False if it has to jump there. */
static bool ease_ball(const Presenter *presenter, Actor *actor, const BallView *revised,
                      const BallView *ball)
{
    if (ball->id != actor->id || revised->id != actor->id) {
        return false;
    }
    PhysVec drawn = phys_add(actor->position, actor->smoothing.offset);
    bool was_smoothing = smoothing_is_on(&actor->smoothing);
    if (!smoothing_update(&actor->smoothing, actor->position, revised->position,
                          presenter->clock.elapsed_ticks)) {
        return false;
    }
    if ((!was_smoothing && !smoothing_is_on(&actor->smoothing)) || ball->height > 0) {
        return true;
    }
    /* What is within the player's reach must be there to be hit. */
    return smoothing_keep_clear(&actor->smoothing, presenter->table, drawn, ball->position) &&
           (actor->time == presenter->clock.present ||
            ball_remoteness(&presenter->clock.viewpoint, (uint32_t)(actor - presenter->balls),
                            phys_add(ball->position, actor->smoothing.offset)) > 0);
}

static void draw_ball(Presenter *presenter, uint32_t index, Frame *frame)
{
    const DrawClock *clock = &presenter->clock;
    ViewHistory *history = &presenter->history;
    Actor *actor = &presenter->balls[index];
    DrawTime before = actor->time;
    const BallPaths *paths = ball_time_needs_paths(clock) ? &presenter->paths : NULL;
    actor->time = ball_time(clock, history, paths, index, before);
    BallView ball = view_history_ball(history, index, actor->time);

    /* A leap to the present is eased like an error. */
    bool has_leapt = actor->time == clock->present &&
                     actor->time - before > MAX_BALL_RATE * clock->elapsed_ticks;
    BallView revised =
        view_history_ball(history, index, has_leapt ? actor->time - clock->elapsed_ticks : before);
    bool is_stale = actor->time - before > (has_leapt ? MAX_LAG_TICKS : STALE_TICKS);
    bool is_cut = is_stale || !ease_ball(presenter, actor, &revised, &ball);
    actor->smoothing = is_cut ? (ErrorSmoothing){0} : actor->smoothing;
    actor->id = ball.id;
    actor->position = ball.position;

    TickTime at = view_history_tick_time(history, actor->time);
    ball.position = phys_add(ball.position, actor->smoothing.offset);
    frame->view.balls[index] = ball;
    frame->timings[index] =
        (BallTiming){at.tick, at.fraction, (float)(presenter->clock.present - actor->time), is_cut};
    view_copy_ball_status(&frame->view, view_history_at(history, at.tick), index);
}

/* A paddle or flipper is at the time of its place, but goes over to that of a ball that comes near,
 * so that the two are seen to meet. */
static DrawTime time_of_mover(const Presenter *presenter, uint32_t index)
{
    DrawTime time = draw_time_at(&presenter->clock, presenter->mover_remoteness[index]);
    if (presenter->mover_remoteness[index] == 0 || !ball_time_needs_paths(&presenter->clock)) {
        return time;
    }
    const Element *mover = mover_element(presenter->table, index);
    float nearest = far_pixels;
    DrawTime nearest_time = time;
    for (const Actor *ball = presenter->balls;
         ball < presenter->balls + presenter->table->spec.mode->max_balls; ball++) {
        float distance = ball->id != 0 ? element_distance(mover, ball->position) : far_pixels;
        nearest_time = distance < nearest ? ball->time : nearest_time;
        nearest = fminf(nearest, distance);
    }
    return time + (nearest_time - time) *
                      (double)fminf((far_pixels - nearest) / (far_pixels - near_pixels), 1);
}

static void draw_mover(Presenter *presenter, uint32_t index, Frame *frame)
{
    Actor *actor = &presenter->movers[index];
    if (!frame->is_fresh) {
        PhysVec revised = view_history_mover(&presenter->history, index, actor->time).position;
        smoothing_update(&actor->smoothing, actor->position, revised,
                         presenter->clock.elapsed_ticks);
    }
    actor->time = fmax(actor->time, time_of_mover(presenter, index));
    MoverView mover = view_history_mover(&presenter->history, index, actor->time);
    actor->position = mover.position;
    mover.position = phys_add(mover.position, actor->smoothing.offset);
    frame->view.movers[index] = mover;
}

/* A lamp is at the time of its place, except that a strike shows just when its ball gets there. */
static void draw_lamps(Presenter *presenter, Frame *frame)
{
    const Table *table = presenter->table;
    Tick ticks[MAX_LAMPS] = {0};
    for (uint32_t i = 0; i < table->lamp_count; i++) {
        ticks[i] =
            view_history_tick_time(&presenter->history,
                                   draw_time_at(&presenter->clock, presenter->lamp_remoteness[i]))
                .tick;
    }
    Tick first = view_history_nearest(&presenter->history, frame->view.tick - MAX_LAG_TICKS);
    for (Tick tick = first; !tick_is_before(frame->view.tick, tick); tick++) {
        NetEventList events = net_client_events_at(presenter->history.client, tick);
        for (uint32_t i = 0; i < events.count; i++) {
            const Event *event = (const Event *)events.items + i;
            if (event->kind == EVENT_STRIKE) {
                Tick *lamp = &ticks[table->spec.elements[event->element].lamp];
                Tick ball = frame->timings[event->ball].tick;
                *lamp = tick_is_before(ball, tick) != tick_is_before(*lamp, tick) ? ball : *lamp;
            }
        }
    }
    for (uint32_t i = 0; i < table->lamp_count; i++) {
        frame->view.lamps[i] = view_history_at(&presenter->history, ticks[i])->lamps[i];
    }
}

/* A seat's missions are at the time of its first ball, so that a player's own next shot lights as
 * soon as the last is made. */
static void draw_missions(Presenter *presenter, Frame *frame)
{
    const Table *table = presenter->table;
    for (uint32_t seat = 0; table->spec.mode->has_rules && seat < table->spec.seat_count; seat++) {
        Tick tick = frame->timings[balls_of(table, seat).first].tick;
        frame->view.missions[seat] = view_history_at(&presenter->history, tick)->missions[seat];
    }
}

/* A score waits for the server's hash, and for every ball to be drawn that far. */
static void draw_scores(Presenter *presenter, Frame *frame)
{
    const NetTime *time = &presenter->history.time;
    Tick tick = time->verified;
    for (uint32_t ball = 0; ball < presenter->table->spec.mode->max_balls; ball++) {
        tick = earlier_of(tick, frame->timings[ball].tick);
    }
    tick = view_history_nearest(&presenter->history, tick);
    if (tick_is_before(presenter->scores_tick, tick) && !tick_is_before(time->verified, tick)) {
        take_scores(presenter, tick);
    }
    view_apply_confirmed(&frame->view.scoreboard, &presenter->scores);
}

void presenter_draw(Presenter *presenter, int64_t now_us, Frame *frame)
{
    const NetTime *time = &presenter->history.time;
    net_client_time(presenter->history.client, now_us, &presenter->history.time);
    TickTime present = {time->present, time->fraction};
    frame->is_fresh = presenter->clock_resets != time->clock_resets;
    if (frame->is_fresh) {
        start_afresh(presenter, present, now_us);
    }
    advance_clock(presenter, present, now_us);
    frame->view = *view_history_at(
        &presenter->history,
        view_history_tick_time(&presenter->history, presenter->clock.present).tick);
    memset(frame->timings, 0, sizeof frame->timings);
    take_viewpoint(presenter, &frame->view.scoreboard);
    if (ball_time_needs_paths(&presenter->clock)) {
        ball_time_trace(&presenter->clock, &presenter->history, &presenter->paths);
    }

    for (uint32_t ball = 0; ball < presenter->table->spec.mode->max_balls; ball++) {
        draw_ball(presenter, ball, frame);
    }
    for (uint32_t mover = 0; mover < presenter->table->mover_count; mover++) {
        draw_mover(presenter, mover, frame);
    }
    draw_lamps(presenter, frame);
    draw_missions(presenter, frame);
    Tick scores_before = presenter->scores_tick;
    draw_scores(presenter, frame);
    cues_collect(presenter->history.client, scores_before, presenter->scores_tick, frame);
}
