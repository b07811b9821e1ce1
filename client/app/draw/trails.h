/* The drawing state that lasts across frames: the trails of balls, and the flashes of hits and
 * goals. */
#pragma once

#include "client/present/frame.h"

enum { TRAIL_POINTS = 12, MAX_FLASHES = 32, MAX_RISING_POINTS = 8 };

/* Where a ball was drawn in the last ticks, newest first. */
typedef struct Trail {
    Tick tick;
    uint32_t count;
    PhysVec points[TRAIL_POINTS];
} Trail;

typedef struct Flash {
    uint32_t cue_id;
    Event event;
    float brightness; /* from 1 down to 0 */
} Flash;

/* A zeroed Trails has no trails or flashes. */
typedef struct Trails {
    int64_t drawn_us;
    Trail trails[MAX_BALLS];
    Flash flashes[MAX_FLASHES];
    uint32_t next_flash;
    /* These last longer, and so are kept apart from the many bounces. */
    Flash points[MAX_RISING_POINTS];
    uint32_t next_points;
    Flash banner; /* of the latest award */
} Trails;

/* `now_us` is the match's clock, which stands still during a pause. */
void trails_update(Trails *trails, const Frame *frame, int64_t now_us);

/* The brightness of the brightest flash for this kind of event and this seat, or 0. NO_SEAT matches
 * any seat. */
float trails_flash_brightness(const Trails *trails, EventKind kind, uint32_t seat);

/* The same for the points that were won on an element, which last long enough for a spinner. */
float trails_strike_brightness(const Trails *trails, uint32_t element);
