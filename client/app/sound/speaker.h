/* The mixer on the machine's audio device. Without one, the game is silent and nothing else. */
#pragma once

#include "client/app/sound/mixer.h"

#include <SDL.h>

/* Zero is silent. It must not move while it is open. */
typedef struct Speaker {
    SDL_AudioDeviceID device;
    Mixer mixer;
} Speaker;

/* Does nothing if it is open already. */
void speaker_open(Speaker *speaker);
void speaker_close(Speaker *speaker);

void speaker_play(Speaker *speaker, Note note, int volume_percent);
