#include "client/app/sound/sound_triggers.h"
#include "tests/sim/fixture.h"

enum { FRAME_SAMPLES = SAMPLE_RATE / TICKS_PER_SECOND };

/* Counts one player's hits, and the onsets of sound in the mixed samples. */
typedef struct SoundProbe {
    const Player *player;
    SoundTriggers sound_triggers;
    Mixer mixer;
    uint32_t hits, onsets;
    int last_peak;
} SoundProbe;

static int peak_of_frame(Mixer *mixer, int channel)
{
    int16_t samples[2 * FRAME_SAMPLES];
    int peak = 0;
    mixer_render(mixer, samples, FRAME_SAMPLES);
    for (int i = channel; i < 2 * FRAME_SAMPLES; i += 2) {
        peak = (int)max_int(peak, abs(samples[i]));
    }
    return peak;
}

static void count_hits(void *context, const Player *player, const Events *events)
{
    SoundProbe *probe = context;
    for (uint32_t i = 0; i < events->count && player == probe->player; i++) {
        probe->hits += events->items[i].kind == EVENT_BALL_TOUCH;
    }
}

/* A hit's sound only decays, so each rise in the peak level is a new hit. */
static void mix_frame(void *context, const Player *player)
{
    SoundProbe *probe = context;
    if (player != probe->player) {
        return;
    }
    const ClientStatus *status = status_of(player);
    Camera camera = camera_in(status->table, status->seat, (Box){0, 0, 800, 600});
    SoundRequests requests;
    sound_triggers_update(&probe->sound_triggers, &player->frame, status->table, &camera,
                          status->seat, &requests);
    for (uint32_t i = 0; i < requests.count; i++) {
        if (requests.items[i].sound == SOUND_BALL_TOUCH) {
            mixer_play(&probe->mixer, requests.items[i]);
        }
    }
    int peak = peak_of_frame(&probe->mixer, 0);
    probe->onsets += peak > probe->last_peak;
    probe->last_peak = peak;
}

Test(sound, at_200_ms_each_hit_is_heard_once, .init = open_sim, .fini = close_sim)
{
    const NetConditions conditions = {200, 10, 5};
    SoundProbe probe = {sim_add(sim, &conditions)};
    sim_add(sim, &conditions);
    mixer_open(&probe.mixer);
    probe.mixer.volume = 1;
    sim->watcher = (SimWatcher){&probe, mix_frame, count_hits};
    run_until(probe.hits == 40, 300);
    sim_run(sim, 0.1);
    cr_assert_gt(stats_of(probe.player)->rollbacks, 1000);
    cr_assert_eq(probe.onsets, probe.hits);
    mixer_close(&probe.mixer);
}

Test(sound, everything_at_once_at_full_volume_does_not_clip)
{
    Mixer mixer;
    mixer_open(&mixer);
    mixer.volume = 1;
    for (Sound sound = 0; sound < SOUND_COUNT; sound++) {
        for (int i = 0; i < 2 * MAX_VOICES; i++) {
            mixer_play(&mixer, (SoundRequest){sound, 1, -1});
        }
        int peak = 0;
        for (int frame = 0; frame < 3 * TICKS_PER_SECOND; frame++) {
            peak = (int)max_int(peak, peak_of_frame(&mixer, 0));
        }
        cr_assert(peak > INT16_MAX / 2 && peak < INT16_MAX * 96 / 100, "%d: %d", sound, peak);
    }
    mixer_close(&mixer);
}

static SoundRequest request_for_hit(const Table *table, uint32_t seat, float x, float impulse)
{
    Frame frame = {.view.scoreboard.phase = PHASE_PLAY, .cue_count = 1};
    frame.cues[0] = (Cue){.is_first = true, .event = {EVENT_BALL_TOUCH, 0, {x, 300}, NO_ELEMENT}};
    frame.cues[0].event.impulse = impulse;
    Camera camera = camera_in(table, seat, (Box){0, 0, 800, 600});
    SoundRequests requests;
    sound_triggers_update(&(SoundTriggers){0}, &frame, table, &camera, seat, &requests);
    cr_assert_eq(requests.count, 1);
    return requests.items[0];
}

Test(sound, a_hit_is_as_loud_as_it_is_hard_and_comes_from_where_it_is_seen, .init = open_sim,
     .fini = close_sim)
{
    const Table *table = catalog_find(&sim->catalog, "pong", "");
    cr_assert_gt(request_for_hit(table, 0, 40, 900).gain,
                 2 * request_for_hit(table, 0, 40, 100).gain);
    cr_assert(request_for_hit(table, 0, 40, 900).pan < -0.5f &&
              request_for_hit(table, 1, 40, 900).pan > 0.5f);
}
