/* Decides which sounds a frame triggers. */
#pragma once

#include "client/app/draw/camera.h"
#include "client/app/sound/mixer.h"
#include "client/present/frame.h"

/* The previous frame's state, for detecting changes. It starts zeroed. */
typedef struct SoundTriggers {
    uint32_t raised_flippers; /* a bit for each mover */
    uint32_t seconds;         /* left in the countdown */
} SoundTriggers;

typedef struct SoundRequests {
    SoundRequest items[MAX_FRAME_CUES + MAX_MOVERS + 1];
    uint32_t count;
} SoundRequests;

/* Fills `requests` with the frame's sounds. Goals and results sound like a win or a loss for
 * `seat`, and always like a win for NO_SEAT. */
void sound_triggers_update(SoundTriggers *sound_triggers, const Frame *frame, const Table *table,
                           const Camera *camera, uint32_t seat, SoundRequests *requests);
