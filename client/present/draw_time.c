#include "client/present/draw_time.h"

#include <math.h>

/* In ticks. The lag stays this far above the worst recent gap, so that one lost packet more than
 * has been seen does not stop a ball at a rival's paddle. */
static const double cushion = 1;
static const double forgetting_ticks = 120;
static const double most_lag_change = 0.15; /* in a tick */

/* Of a ball's time against real time. */
static const double least_rate = 0.4;
static const double most_rate = 2;

static double clamp(double value, double low, double high)
{
    return fmin(fmax(value, low), high);
}

void draw_clock_advance(DrawClock *clock, DrawTime present, DrawTime confirmed,
                        double elapsed_ticks)
{
    double gap = fmin(present - confirmed, MOST_LAG_TICKS);
    double forgotten = (clock->worst_gap - gap) * fmin(elapsed_ticks / forgetting_ticks, 1);
    clock->worst_gap = fmax(clock->worst_gap - forgotten, gap);

    double most_change = most_lag_change * elapsed_ticks;
    clock->lag += clamp(clock->worst_gap + cushion - clock->lag, -most_change, most_change);
    clock->lag = clamp(fmax(clock->lag, gap), 0, MOST_LAG_TICKS);
    clock->present = present;
    clock->elapsed_ticks = elapsed_ticks;
}

/* A ball that is not in play could come anywhere. */
static float remoteness_of(const DrawClock *clock, uint32_t index, const BallView *ball)
{
    PhysVec middle = phys_scale(clock->viewpoint.table->spec.size, 0.5f);
    return ball_remoteness(&clock->viewpoint, index, ball->id != 0 ? ball->position : middle);
}

/* Whether it will be within the player's reach before a drawing of it could catch up. */
static bool must_hurry(const DrawClock *clock, uint32_t index, BallView ball, double behind_ticks)
{
    double ticks = (behind_ticks - clock->elapsed_ticks) / (most_rate - 1);
    ball.position = phys_add_scaled(ball.position, ball.velocity, (float)ticks * TICK_SECONDS);
    return remoteness_of(clock, index, &ball) == 0;
}

DrawTime draw_time_of_ball(const DrawClock *clock, ViewHistory *history, uint32_t ball,
                           DrawTime before)
{
    BallView drawn = view_history_ball(history, ball, before);
    BallView present = view_history_ball(history, ball, clock->present);
    float remoteness = remoteness_of(clock, ball, &drawn);
    if (remoteness == 0 || (present.id == drawn.id && remoteness_of(clock, ball, &present) == 0)) {
        return clock->present;
    }
    if (present.id == drawn.id && must_hurry(clock, ball, present, clock->present - before)) {
        remoteness = 0;
    }
    /* Nobody can tell how fast time passes for a ball at rest. */
    double least = phys_length(drawn.velocity) > 1 ? least_rate : 0;
    DrawTime time = clamp(draw_time_at(clock, remoteness), before + least * clock->elapsed_ticks,
                          before + most_rate * clock->elapsed_ticks);
    time = clamp(time, clock->present - MOST_LAG_TICKS, clock->present);

    BallView next = view_history_ball(history, ball, time);
    if (next.id != drawn.id) {
        time = fmax(time, draw_time_at(clock, remoteness_of(clock, ball, &next)));
        next = view_history_ball(history, ball, time);
    }
    return remoteness_of(clock, ball, &next) == 0 ? clock->present : time;
}
