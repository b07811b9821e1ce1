/* What lingers from one frame to the next: the trails of balls, and the flashes of hits and goals.
 */
#pragma once

#include "client/present/frame.h"

enum { TRAIL_POINTS = 12, MAX_FLASHES = 32 };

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

/* Zero is a fresh start. */
typedef struct Trails {
    int64_t drawn_us;
    Trail trails[MAX_BALLS];
    Flash flashes[MAX_FLASHES];
    uint32_t next_flash;
} Trails;

/* The time is the match's own, which may stand still. */
void trails_update(Trails *trails, const Frame *frame, int64_t now_us);

/* The brightest flash of an event of this kind and seat, or 0. NO_SEAT stands for any. */
float trails_flash_brightness(const Trails *trails, EventKind kind, uint32_t seat);
