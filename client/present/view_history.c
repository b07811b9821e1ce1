#include "client/present/view_history.h"

#include <math.h>

DrawTime view_history_draw_time(const ViewHistory *history, TickTime time)
{
    return ticks_between(history->origin, time.tick) + (double)time.fraction;
}

TickTime view_history_tick_time(const ViewHistory *history, DrawTime time)
{
    double whole = floor(time);
    return (TickTime){history->origin + (Tick)(int64_t)whole, (float)(time - whole)};
}

Tick view_history_nearest(const ViewHistory *history, Tick tick)
{
    const NetTime *time = &history->time;
    return time->oldest +
           (Tick)clamp_int(ticks_between(time->oldest, tick), 0, time->newest - time->oldest);
}

const View *view_history_at(ViewHistory *history, Tick tick)
{
    Tick nearest = view_history_nearest(history, tick);
    uint64_t revision = net_client_revision_at(history->client, nearest);
    uint32_t slot = nearest % VIEW_HISTORY_TICKS;
    if (history->revisions[slot] != revision) {
        history->revisions[slot] = revision;
        view_of_world(net_client_state_at(history->client, nearest), &history->views[slot]);
        /* A world's own count could be anything, if its server is not an honest one. */
        history->views[slot].tick = nearest;
    }
    return &history->views[slot];
}

BallView view_history_ball(ViewHistory *history, uint32_t ball, DrawTime time)
{
    TickTime at = view_history_tick_time(history, time);
    BallView from = view_history_at(history, at.tick)->balls[ball];
    return view_blend_ball(from, &view_history_at(history, at.tick + 1)->balls[ball], at.fraction);
}

MoverView view_history_mover(ViewHistory *history, uint32_t mover, DrawTime time)
{
    TickTime at = view_history_tick_time(history, time);
    MoverView from = view_history_at(history, at.tick)->movers[mover];
    return view_blend_mover(from, &view_history_at(history, at.tick + 1)->movers[mover],
                            at.fraction);
}
