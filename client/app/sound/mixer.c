#include "client/app/sound/mixer.h"

#include "base/scalar.h"

#include <math.h>
#include <stdlib.h>

void mixer_open(Mixer *mixer)
{
    *mixer = (Mixer){0};
    for (Sound sound = 0; sound < SOUND_COUNT; sound++) {
        mixer->clips[sound] = synth_make(sound);
    }
}

void mixer_close(Mixer *mixer)
{
    for (Sound sound = 0; sound < SOUND_COUNT; sound++) {
        free(mixer->clips[sound].samples);
    }
    *mixer = (Mixer){0};
}

void mixer_play(Mixer *mixer, SoundRequest request)
{
    Voice *voice = mixer->voices;
    for (Voice *other = mixer->voices; other < mixer->voices + MAX_VOICES; other++) {
        voice = other->samples_left < voice->samples_left ? other : voice;
    }
    float rightness = (1 + clampf(request.pan, -1, 1)) / 2;
    float gain = clampf(request.gain, 0, 1);
    const Clip *clip = &mixer->clips[request.sound];
    *voice =
        (Voice){clip->samples, clip->length, gain * sqrtf(1 - rightness), gain * sqrtf(rightness)};
}

/* A soft limiter: nearly linear for one sound, and it never reaches full scale. */
static int16_t limit(float level)
{
    return (int16_t)(0.95f * INT16_MAX * level / sqrtf(1 + level * level));
}

void mixer_render(Mixer *mixer, int16_t *out, uint32_t frames)
{
    /* The volume is squared so that its steps sound even. */
    float gain = 1.5f * mixer->volume * mixer->volume;
    for (uint32_t i = 0; i < frames; i++) {
        float left = 0;
        float right = 0;
        for (Voice *voice = mixer->voices; voice < mixer->voices + MAX_VOICES; voice++) {
            if (voice->samples_left > 0) {
                voice->samples_left--;
                left += *voice->samples * voice->left;
                right += *voice->samples++ * voice->right;
            }
        }
        *out++ = limit(gain * left);
        *out++ = limit(gain * right);
    }
}
