/* Synthesises each of the game's sounds from a few decaying tones. */
#pragma once

#include <stdint.h>

enum { SAMPLE_RATE = 48000 };

typedef enum Sound {
    SOUND_BALL_TOUCH,
    SOUND_BOUNCE,
    SOUND_BUMPER,
    SOUND_TARGET,
    SOUND_ROLLOVER,
    SOUND_FLIPPER,
    SOUND_LAUNCH,
    SOUND_SERVE,
    SOUND_GOAL,
    SOUND_LOSS,
    SOUND_VICTORY,
    SOUND_DEFEAT,
    SOUND_RAMP,
    SOUND_SPINNER,
    SOUND_SAUCER,
    SOUND_KICK,
    SOUND_PROGRESS,
    SOUND_COMBO,
    SOUND_JACKPOT,
    SOUND_MISSION,
    SOUND_FINALE,
    SOUND_BONUS,
    SOUND_COUNTDOWN,
    SOUND_MOVE,
    SOUND_ACCEPT,
    SOUND_BACK,
    SOUND_CHAT,
    SOUND_COUNT,
} Sound;

/* Mono samples, from -1 to 1. The caller frees them. */
typedef struct Clip {
    float *samples;
    uint32_t length;
} Clip;

Clip synth_make(Sound sound);
