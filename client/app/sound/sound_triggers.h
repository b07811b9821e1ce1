/* Decides what a frame sounds like. */
#pragma once

#include "client/app/draw/camera.h"
#include "client/app/sound/mixer.h"
#include "client/present/frame.h"

/* Zero is a fresh start. */
typedef struct SoundTriggers {
    uint32_t raised_flippers; /* a bit for each mover */
    uint32_t seconds;         /* of the countdown */
} SoundTriggers;

typedef struct SoundRequests {
    SoundRequest items[MAX_FRAME_CUES + MAX_MOVERS + 1];
    uint32_t count;
} SoundRequests;

/* Goals and results sound good or bad to `seat`, and good to NO_SEAT. */
void sound_triggers_update(SoundTriggers *sound_triggers, const Frame *frame, const Table *table,
                           const Camera *camera, uint32_t seat, SoundRequests *requests);
