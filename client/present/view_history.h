/* The client's recent ticks as views, at any time between them. A view is made once for each
 * simulation of its tick. */
#pragma once

#include "game/view.h"

#include <carom/net.h>

enum { VIEW_HISTORY_TICKS = 32 };

/* In ticks from the history's origin. Unlike a Tick it has a fraction, and does not wrap. */
typedef double DrawTime;

typedef struct TickTime {
    Tick tick;
    float fraction; /* of the way to the next */
} TickTime;

/* Set `client`, and the rest to zeros. */
typedef struct ViewHistory {
    NetClient *client; /* borrowed */
    NetTime time;      /* of the frame that is being made */
    Tick origin;
    uint64_t revisions[VIEW_HISTORY_TICKS];
    View views[VIEW_HISTORY_TICKS];
} ViewHistory;

DrawTime view_history_draw_time(const ViewHistory *history, TickTime time);
TickTime view_history_tick_time(const ViewHistory *history, DrawTime time);

/* The nearest tick that the client has a state for. */
Tick view_history_nearest(const ViewHistory *history, Tick tick);

/* These take the nearest time that the history has. The view lasts until the next call. */
const View *view_history_at(ViewHistory *history, Tick tick);
BallView view_history_ball(ViewHistory *history, uint32_t ball, DrawTime time);
MoverView view_history_mover(ViewHistory *history, uint32_t mover, DrawTime time);
