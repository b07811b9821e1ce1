#include "game/viewpoint.h"

float mode_remoteness(const Viewpoint *viewpoint, PhysVec place)
{
    if (viewpoint->seat == NO_SEAT) {
        return 1;
    }
    return viewpoint->rivals == 0 ? 0 : viewpoint->table->spec.mode->remoteness(viewpoint, place);
}

float remoteness_between(float from_own, float from_rival)
{
    if (from_own <= 0) {
        return 0;
    }
    return from_rival <= 0 ? 1 : from_own / (from_own + from_rival);
}
