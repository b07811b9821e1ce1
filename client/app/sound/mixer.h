/* Mixes the sounds that are playing. The sum never clips, however many there are. */
#pragma once

#include "client/app/sound/synth.h"

enum { MAX_VOICES = 32 };

typedef struct SoundRequest {
    Sound sound;
    float gain; /* 0 to 1 */
    float pan;  /* -1 for left to 1 for right */
} SoundRequest;

typedef struct Voice {
    const float *samples;
    uint32_t samples_left;
    float left, right;
} Voice;

typedef struct Mixer {
    Clip clips[SOUND_COUNT];
    Voice voices[MAX_VOICES];
    float volume; /* 0 to 1 */
} Mixer;

void mixer_open(Mixer *mixer);
void mixer_close(Mixer *mixer);

/* If no voice is free, this replaces the sound that is nearest to its end. */
void mixer_play(Mixer *mixer, SoundRequest request);

/* Writes `frames` pairs of samples, left then right. */
void mixer_render(Mixer *mixer, int16_t *out, uint32_t frames);
