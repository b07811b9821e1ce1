/* Draw time: each thing is drawn at the predicted present near the player, at the confirmed past
 * near a rival, and at a blend of the two between.
 *
 *     time = present - lag * remoteness(place)
 *
 * So a rival's hit or miss is not drawn until it is known, and the player's own needs no wait.
 * A ball moves between places, and ball_time.h plans its time. */
#pragma once

#include "client/present/view_history.h"
#include "game/viewpoint.h"

/* On a link that needs more, phantoms are the lesser evil. */
enum { MAX_LAG_TICKS = VIEW_HISTORY_TICKS - 2 };

/* What the times of one frame follow from. Zero is a fresh start. */
typedef struct DrawClock {
    Viewpoint viewpoint;
    DrawTime present, confirmed;
    double elapsed_ticks; /* of real time, since the last frame */
    double worst_gap;     /* between the confirmed tick and the present, of late */
    double lag;           /* that, smoothed */
    double usual_lag;     /* enough in most frames; a ball plans for this, and waits in the rest */
} DrawClock;

void draw_clock_advance(DrawClock *clock, DrawTime present, DrawTime confirmed,
                        double elapsed_ticks);

static inline DrawTime draw_time_at(const DrawClock *clock, float remoteness)
{
    return clock->present - clock->lag * (double)remoteness;
}
