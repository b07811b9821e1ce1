#include "client/app/sound/synth.h"

#include "base/memory.h"
#include "base/scalar.h"

#include <math.h>

enum { MAX_TONES = 7 };

/* A tone is cut off after this many times its `decay_s`, when it can no longer be heard. */
static const float tail = 6;
static const float attack_s = 0.001f;

typedef struct Tone {
    float gain;
    float hz;      /* 0 for noise */
    float decay_s; /* the time to fade to about a third */
    float start_s;
    float bend; /* the pitch starts at hz * (1 + bend), and quickly settles to hz */
} Tone;

/* The pitches are all in C major, so that overlapping sounds are in harmony. */
static const Tone recipes[SOUND_COUNT][MAX_TONES] = {
    [SOUND_BALL_TOUCH] = {{0.62f, 523.3f, 0.03f, .bend = 0.15f},
                          {0.2f, 1046.5f, 0.015f},
                          {0.14f, 0, 0.003f}},
    [SOUND_BOUNCE] = {{0.5f, 329.6f, 0.018f, .bend = 0.2f}, {0.1f, 0, 0.003f}},
    [SOUND_BUMPER] = {{0.42f, 196, 0.04f, .bend = 1.2f},
                      {0.34f, 784, 0.06f},
                      {0.16f, 1975.5f, 0.03f}},
    [SOUND_TARGET] = {{0.45f, 880, 0.025f, .bend = 0.3f}, {0.25f, 0, 0.008f}},
    [SOUND_ROLLOVER] = {{0.3f, 1318.5f, 0.07f}, {0.15f, 1975.5f, 0.05f}},
    [SOUND_FLIPPER] = {{0.42f, 130.8f, 0.022f, .bend = 1}, {0.22f, 0, 0.007f}},
    [SOUND_LAUNCH] = {{0.45f, 392, 0.06f, .bend = -0.7f}, {0.25f, 0, 0.03f}},
    [SOUND_SERVE] = {{0.35f, 784, 0.03f, .bend = -0.3f}},
    [SOUND_GOAL] = {{0.35f, 98, 0.1f, .bend = 1.5f},
                    {0.26f, 523.3f, 0.1f},
                    {0.26f, 659.3f, 0.1f, 0.06f},
                    {0.26f, 784, 0.1f, 0.12f},
                    {0.3f, 1046.5f, 0.13f, 0.18f}},
    [SOUND_LOSS] = {{0.45f, 82.4f, 0.12f, .bend = 1.5f},
                    {0.16f, 0, 0.05f},
                    {0.28f, 293.7f, 0.08f},
                    {0.3f, 220, 0.12f, 0.12f}},
    [SOUND_VICTORY] = {{0.25f, 784, 0.08f, 0.4f},
                       {0.25f, 784, 0.08f, 0.52f},
                       {0.25f, 1046.5f, 0.3f, 0.66f},
                       {0.2f, 1318.5f, 0.3f, 0.66f},
                       {0.25f, 523.3f, 0.3f, 0.66f}},
    [SOUND_DEFEAT] = {{0.28f, 329.6f, 0.1f, 0.45f},
                      {0.28f, 261.6f, 0.1f, 0.63f},
                      {0.32f, 220, 0.28f, 0.81f}},
    [SOUND_RAMP] = {{0.3f, 784, 0.14f, .bend = -0.75f}, {0.14f, 0, 0.1f}},
    [SOUND_SPINNER] = {{0.26f, 1568, 0.008f},
                       {0.24f, 1568, 0.008f, 0.04f},
                       {0.22f, 1568, 0.008f, 0.09f},
                       {0.19f, 1568, 0.008f, 0.15f},
                       {0.16f, 1568, 0.008f, 0.23f},
                       {0.13f, 1568, 0.008f, 0.33f},
                       {0.1f, 1568, 0.008f, 0.47f}},
    [SOUND_SAUCER] = {{0.45f, 110, 0.08f, .bend = 2}, {0.15f, 0, 0.01f}},
    [SOUND_KICK] = {{0.5f, 146.8f, 0.035f, .bend = -0.5f}, {0.3f, 0, 0.015f}},
    [SOUND_PROGRESS] = {{0.24f, 784, 0.05f}, {0.26f, 1174.7f, 0.08f, 0.07f}},
    [SOUND_COMBO] = {{0.2f, 1046.5f, 0.04f},
                     {0.2f, 1318.5f, 0.04f, 0.05f},
                     {0.22f, 1760, 0.07f, 0.1f}},
    [SOUND_JACKPOT] = {{0.34f, 65.4f, 0.16f, .bend = 2},
                       {0.2f, 1046.5f, 0.06f},
                       {0.2f, 1568, 0.06f, 0.07f},
                       {0.2f, 1318.5f, 0.06f, 0.14f},
                       {0.2f, 2093, 0.06f, 0.21f},
                       {0.2f, 1568, 0.06f, 0.28f},
                       {0.22f, 2093, 0.2f, 0.35f}},
    [SOUND_MISSION] = {{0.24f, 392, 0.08f, 0.1f},
                       {0.24f, 523.3f, 0.08f, 0.21f},
                       {0.24f, 659.3f, 0.08f, 0.32f},
                       {0.22f, 784, 0.26f, 0.46f},
                       {0.2f, 523.3f, 0.26f, 0.46f}},
    [SOUND_FINALE] = {{0.36f, 55, 0.35f, 0.6f, 1},
                      {0.2f, 220, 0.16f, 0.8f},
                      {0.2f, 329.6f, 0.16f, 1},
                      {0.2f, 440, 0.16f, 1.2f},
                      {0.2f, 659.3f, 0.35f, 1.45f},
                      {0.18f, 880, 0.35f, 1.45f},
                      {0.2f, 220, 0.35f, 1.45f}},
    [SOUND_BONUS] = {{0.2f, 523.3f, 0.03f, 0.3f},
                     {0.2f, 587.3f, 0.03f, 0.4f},
                     {0.2f, 659.3f, 0.03f, 0.5f},
                     {0.2f, 784, 0.03f, 0.6f},
                     {0.22f, 1046.5f, 0.1f, 0.7f}},
    [SOUND_COUNTDOWN] = {{0.36f, 659.3f, 0.045f}},
    [SOUND_MOVE] = {{0.16f, 880, 0.012f}},
    [SOUND_ACCEPT] = {{0.22f, 659.3f, 0.025f}, {0.22f, 987.8f, 0.04f, 0.05f}},
    [SOUND_BACK] = {{0.22f, 587.3f, 0.025f}, {0.22f, 392, 0.04f, 0.05f}},
    [SOUND_CHAT] = {{0.18f, 1174.7f, 0.03f}, {0.18f, 1568, 0.05f, 0.07f}},
};

static uint32_t samples_in(float seconds)
{
    return (uint32_t)(seconds * SAMPLE_RATE);
}

static void add_tone(float *samples, const Tone *tone)
{
    float decay = expf(-1 / (tone->decay_s * SAMPLE_RATE));
    float level = tone->gain;
    float bend = tone->bend;
    float turns = 0;
    float noise = 0;
    uint32_t random = 1;
    for (uint32_t i = 0; i < samples_in(tail * tone->decay_s); i++) {
        turns += tone->hz * (1 + bend) / SAMPLE_RATE;
        turns -= floorf(turns);
        noise += 0.35f * (random_between(&random, -2, 2) - noise);
        float wave = tone->hz > 0 ? sinf(6.2831853f * turns) : clampf(noise, -1, 1);
        samples[i] += wave * level * clampf((float)i / (attack_s * SAMPLE_RATE), 0, 1);
        level *= decay;
        bend *= decay * decay;
    }
}

Clip synth_make(Sound sound)
{
    const Tone *tones = recipes[sound];
    Clip clip = {0};
    for (int i = 0; i < MAX_TONES; i++) {
        uint32_t end = samples_in(tones[i].start_s) + samples_in(tail * tones[i].decay_s);
        clip.length = (uint32_t)max_int(clip.length, end);
    }
    clip.samples = must_allocate(clip.length, sizeof *clip.samples);
    for (int i = 0; i < MAX_TONES && tones[i].gain > 0; i++) {
        add_tone(clip.samples + samples_in(tones[i].start_s), &tones[i]);
    }
    return clip;
}
