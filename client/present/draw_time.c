#include "client/present/draw_time.h"

#include <math.h>

/* In ticks. The lag stays this far above the worst recent gap, so that one lost packet more than
 * has been seen does not stop a ball at a rival's paddle. */
static const double cushion = 1;
static const double forgetting_ticks = 120;
static const double most_lag_change = 0.15; /* in a tick */

/* The usual lag rises four times as fast as it falls, and so settles where four frames in five need
 * no more. In ticks a tick; and in ticks, how far it may be below the lag. */
static const double usual_lag_rise = 0.02;
static const double usual_lag_fall = 0.005;
static const double usual_lag_spread = 5;

static double clamp(double value, double low, double high)
{
    return fmin(fmax(value, low), high);
}

void draw_clock_advance(DrawClock *clock, DrawTime present, DrawTime confirmed,
                        double elapsed_ticks)
{
    double gap = fmin(present - confirmed, MAX_LAG_TICKS);
    double forgotten = (clock->worst_gap - gap) * fmin(elapsed_ticks / forgetting_ticks, 1);
    clock->worst_gap = fmax(clock->worst_gap - forgotten, gap);

    double most_change = most_lag_change * elapsed_ticks;
    clock->lag += clamp(clock->worst_gap + cushion - clock->lag, -most_change, most_change);
    clock->lag = clamp(fmax(clock->lag, gap), 0, MAX_LAG_TICKS);

    /* A ball can be drawn up to a tick past the confirmed one, on its way to the next. */
    double needed = gap - 1;
    double change = (needed > clock->usual_lag ? usual_lag_rise : -usual_lag_fall) * elapsed_ticks;
    clock->usual_lag = clamp(clock->usual_lag > 0 ? clock->usual_lag + change : needed,
                             fmax(clock->lag - usual_lag_spread, 0), clock->lag);
    clock->confirmed = confirmed;
    clock->present = present;
    clock->elapsed_ticks = elapsed_ticks;
}
