/* The mixer on the machine's audio device. Without one, the game is silent and nothing else. */
#pragma once

#include "client/app/sound/mixer.h"

#include <SDL.h>

/* Zero is silent. It must not move while it is open. */
typedef struct AudioOutput {
    SDL_AudioDeviceID device;
    Mixer mixer;
} AudioOutput;

/* Does nothing if it is open already. */
void audio_output_open(AudioOutput *audio);
void audio_output_close(AudioOutput *audio);

void audio_output_play(AudioOutput *audio, SoundRequest request, int volume_percent);
