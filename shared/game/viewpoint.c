#include "game/viewpoint.h"

static float remoteness_of(const Viewpoint *viewpoint, uint32_t seat, PhysVec place)
{
    const Mode *mode = viewpoint->table->spec.mode;
    if (viewpoint->seat == NO_SEAT || viewpoint->rivals == 0) {
        return viewpoint->seat == NO_SEAT;
    }
    return mode->plays_apart ? (float)(seat != viewpoint->seat)
                             : mode->remoteness(viewpoint, place);
}

float ball_remoteness(const Viewpoint *viewpoint, uint32_t ball, PhysVec place)
{
    return remoteness_of(viewpoint, table_ball_seat(viewpoint->table, ball), place);
}

float part_remoteness(const Viewpoint *viewpoint, const Element *part)
{
    return remoteness_of(viewpoint, part->seat, element_center(part));
}

float remoteness_between(float from_own, float from_rival)
{
    if (from_own <= 0) {
        return 0;
    }
    return from_rival <= 0 ? 1 : from_own / (from_own + from_rival);
}
