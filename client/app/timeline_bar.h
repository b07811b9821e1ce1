/* The strip under a replay: how far it is, where its goals are, and the keys. */
#pragma once

#include "client/app/type.h"
#include "client/core/playback.h"

/* In the window's pixels. */
typedef struct TimelineBar {
    PhysVec left; /* the middle of that end */
    float width;
    float reach;         /* of a click, above and below */
    PhysVec table_space; /* what it leaves of the window */
} TimelineBar;

TimelineBar timeline_bar_in(PhysVec window_size);

/* `faults` is empty for a whole file. */
void timeline_bar_draw(Canvas *canvas, Type *type, const Playback *playback, const char *faults);
