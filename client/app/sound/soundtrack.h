/* Decides what a frame sounds like. */
#pragma once

#include "client/app/draw/camera.h"
#include "client/app/sound/mixer.h"
#include "client/present/frame.h"

/* Zero is a fresh start. */
typedef struct Soundtrack {
    uint32_t raised_flippers; /* a bit for each mover */
    uint32_t seconds;         /* of the countdown */
} Soundtrack;

typedef struct Notes {
    Note items[MAX_FRAME_CUES + MAX_MOVERS + 1];
    uint32_t count;
} Notes;

/* Goals and results sound good or bad to `seat`, and good to NO_SEAT. */
void soundtrack_follow(Soundtrack *soundtrack, const Frame *frame, const Table *table,
                       const Camera *camera, uint32_t seat, Notes *notes);
