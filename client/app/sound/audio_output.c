#include "client/app/sound/audio_output.h"

#include "base/log.h"
#include "base/time_units.h"

#define FIRST_RETRY_US (300 * MS_US)
#define RETRY_US (3 * SECOND_US)

enum { BUFFER_FRAMES = 512 }; /* 11 ms */

static void fill(void *context, uint8_t *stream, int bytes)
{
    mixer_render(context, (int16_t *)(void *)stream, (uint32_t)bytes / (2 * sizeof(int16_t)));
}

void audio_output_open(AudioOutput *audio)
{
    const SDL_AudioSpec wanted = {SAMPLE_RATE,
                                  AUDIO_S16SYS,
                                  2,
                                  .samples = BUFFER_FRAMES,
                                  .callback = fill,
                                  .userdata = &audio->mixer};
    if (audio->device != 0) {
        return;
    }
    if (SDL_WasInit(SDL_INIT_AUDIO) != 0 || SDL_InitSubSystem(SDL_INIT_AUDIO) == 0) {
        audio->device = SDL_OpenAudioDevice(NULL, false, &wanted, NULL, 0);
    }
    if (audio->device == 0) {
        if (audio->retry_us == 0) {
            log_info("no sound: %s", SDL_GetError());
        }
        return;
    }
    audio->retry_us = 0;
    mixer_open(&audio->mixer);
    SDL_PauseAudioDevice(audio->device, false);
}

void audio_output_close(AudioOutput *audio)
{
    if (audio->device != 0) {
        SDL_CloseAudioDevice(audio->device);
        mixer_close(&audio->mixer);
    }
    audio->device = 0;
}

void audio_output_update(AudioOutput *audio, int64_t now_us)
{
    if (audio->device != 0 && SDL_GetAudioDeviceStatus(audio->device) == SDL_AUDIO_STOPPED) {
        audio_output_close(audio);
        audio->retry_us = now_us + FIRST_RETRY_US;
    } else if (audio->retry_us != 0 && now_us >= audio->retry_us) {
        audio->retry_us = now_us + RETRY_US;
        audio_output_open(audio);
    }
}

void audio_output_play(AudioOutput *audio, SoundRequest request, int volume_percent)
{
    if (audio->device != 0) {
        SDL_LockAudioDevice(audio->device);
        audio->mixer.volume = (float)volume_percent / 100;
        mixer_play(&audio->mixer, request);
        SDL_UnlockAudioDevice(audio->device);
    }
}
