#include "client/present/view_history.h"

#include <math.h>

DrawTime reel_time(const Reel *reel, TickTime time)
{
    return ticks_between(reel->origin, time.tick) + (double)time.fraction;
}

TickTime reel_tick_time(const Reel *reel, DrawTime time)
{
    double whole = floor(time);
    return (TickTime){reel->origin + (Tick)(int64_t)whole, (float)(time - whole)};
}

const View *reel_view(Reel *reel, Tick tick)
{
    Tick nearest = predictor_nearest(reel->predictor, tick);
    const Moment *moment = predictor_moment(reel->predictor, nearest);
    uint32_t slot = nearest % REEL_VIEWS;
    if (reel->serials[slot] != moment->serial) {
        reel->serials[slot] = moment->serial;
        world_restore(reel->predictor->spare, moment->snapshot);
        view_of_world(reel->predictor->spare, &reel->views[slot]);
    }
    return &reel->views[slot];
}

BallView reel_ball(Reel *reel, uint32_t ball, DrawTime time)
{
    TickTime at = reel_tick_time(reel, time);
    BallView from = reel_view(reel, at.tick)->balls[ball];
    return view_blend_ball(from, &reel_view(reel, at.tick + 1)->balls[ball], at.fraction);
}

MoverView reel_mover(Reel *reel, uint32_t mover, DrawTime time)
{
    TickTime at = reel_tick_time(reel, time);
    MoverView from = reel_view(reel, at.tick)->movers[mover];
    return view_blend_mover(from, &reel_view(reel, at.tick + 1)->movers[mover], at.fraction);
}
