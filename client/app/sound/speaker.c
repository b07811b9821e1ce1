#include "client/app/sound/speaker.h"

#include "base/log.h"

enum { BUFFER_FRAMES = 512 }; /* 11 ms */

static void fill(void *context, uint8_t *stream, int bytes)
{
    mixer_render(context, (int16_t *)(void *)stream, (uint32_t)bytes / (2 * sizeof(int16_t)));
}

void speaker_open(Speaker *speaker)
{
    const SDL_AudioSpec wanted = {SAMPLE_RATE,
                                  AUDIO_S16SYS,
                                  2,
                                  .samples = BUFFER_FRAMES,
                                  .callback = fill,
                                  .userdata = &speaker->mixer};
    if (speaker->device != 0) {
        return;
    }
    if (SDL_WasInit(SDL_INIT_AUDIO) != 0 || SDL_InitSubSystem(SDL_INIT_AUDIO) == 0) {
        speaker->device = SDL_OpenAudioDevice(NULL, false, &wanted, NULL, 0);
    }
    if (speaker->device == 0) {
        log_info("no sound: %s", SDL_GetError());
        return;
    }
    mixer_open(&speaker->mixer);
    SDL_PauseAudioDevice(speaker->device, false);
}

void speaker_close(Speaker *speaker)
{
    if (speaker->device != 0) {
        SDL_CloseAudioDevice(speaker->device);
        mixer_close(&speaker->mixer);
    }
    speaker->device = 0;
}

void speaker_play(Speaker *speaker, Note note, int volume_percent)
{
    if (speaker->device != 0) {
        SDL_LockAudioDevice(speaker->device);
        speaker->mixer.volume = (float)volume_percent / 100;
        mixer_play(&speaker->mixer, note);
        SDL_UnlockAudioDevice(speaker->device);
    }
}
