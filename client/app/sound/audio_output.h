/* Plays the mixer's output on the audio device. Without a device, the game runs silently. */
#pragma once

#include "client/app/sound/mixer.h"

#include <SDL.h>

/* A zeroed AudioOutput is closed and plays nothing. It must not move while it is open. */
typedef struct AudioOutput {
    SDL_AudioDeviceID device;
    Mixer mixer;
    int64_t retry_us; /* when to look for a device again after losing one, or 0 */
} AudioOutput;

/* Does nothing if the device is open already. */
void audio_output_open(AudioOutput *audio);
void audio_output_close(AudioOutput *audio);

/* Notices that the device has been unplugged, and keeps trying for another. */
void audio_output_update(AudioOutput *audio, int64_t now_us);

void audio_output_play(AudioOutput *audio, SoundRequest request, int volume_percent);
