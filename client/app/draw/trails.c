#include "client/app/draw/trails.h"

#include "base/clock.h"

#include <math.h>

static const float goal_seconds = 0.9f;
static const float hit_seconds = 0.35f;
static const float points_seconds = 1;
static const float banner_seconds = 2;

static void update_trail(Trail *trail, const BallView *ball, const BallTiming *timing)
{
    trail->count = timing->is_cut ? 0 : trail->count;
    if (trail->count == 0 || trail->tick != timing->tick) {
        memmove(trail->points + 1, trail->points, sizeof trail->points - sizeof *trail->points);
        trail->count += trail->count < TRAIL_POINTS;
        trail->tick = timing->tick;
    }
    trail->points[0] = ball->position;
}

/* How much an event deserves the banner; 0 for not at all. */
static int banner_rank(EventKind kind)
{
    static const int ranks[EVENT_KIND_COUNT] = {
        [EVENT_COMBO] = 1,   [EVENT_SKILL_SHOT] = 2, [EVENT_JACKPOT] = 3,
        [EVENT_MISSION] = 4, [EVENT_FINALE] = 5,     [EVENT_BONUS] = 6};
    return ranks[kind];
}

static void cancel(Flash *flashes, size_t count, uint32_t cue_id)
{
    for (Flash *flash = flashes; flash < flashes + count; flash++) {
        flash->brightness = flash->cue_id == cue_id ? 0 : flash->brightness;
    }
}

static void apply_cue(Trails *trails, const Cue *cue)
{
    const Flash flash = {cue->id, cue->event, 1};
    const Flash *banner = &trails->banner;
    if (cue->is_first) {
        trails->flashes[trails->next_flash++ % MAX_FLASHES] = flash;
    }
    if (cue->is_first && cue->event.points > 0) {
        trails->points[trails->next_points++ % MAX_RISING_POINTS] = flash;
    }
    if (cue->is_first && banner_rank(cue->event.kind) >=
                             (banner->brightness > 0.3f ? banner_rank(banner->event.kind) : 1)) {
        trails->banner = flash;
    }
    if (cue->state == CUE_CANCELLED) {
        cancel(trails->flashes, MAX_FLASHES, cue->id);
        cancel(trails->points, MAX_RISING_POINTS, cue->id);
        cancel(&trails->banner, 1, cue->id);
    }
}

static void fade(Flash *flash, float share)
{
    flash->brightness = clampf(flash->brightness - share, 0, 1);
}

void trails_update(Trails *trails, const Frame *frame, int64_t now_us)
{
    float seconds = (float)max_int(now_us - trails->drawn_us, 0) / SECOND_US;
    trails->drawn_us = now_us;
    for (Flash *flash = trails->flashes; flash < trails->flashes + MAX_FLASHES; flash++) {
        EventKind kind = flash->event.kind;
        bool is_goal = kind == EVENT_SCORE || kind == EVENT_DRAIN || banner_rank(kind) > 0;
        fade(flash, seconds / (is_goal ? goal_seconds : hit_seconds));
    }
    for (int i = 0; i < MAX_RISING_POINTS; i++) {
        fade(&trails->points[i], seconds / points_seconds);
    }
    fade(&trails->banner, seconds / banner_seconds);
    for (int i = 0; i < MAX_BALLS; i++) {
        update_trail(&trails->trails[i], &frame->view.balls[i], &frame->timings[i]);
    }
    for (uint32_t i = 0; i < frame->cue_count; i++) {
        apply_cue(trails, &frame->cues[i]);
    }
}

float trails_flash_brightness(const Trails *trails, EventKind kind, uint32_t seat)
{
    float brightness = 0;
    for (const Flash *flash = trails->flashes; flash < trails->flashes + MAX_FLASHES; flash++) {
        if (flash->event.kind == kind && (seat == NO_SEAT || flash->event.seat == seat)) {
            brightness = fmaxf(brightness, flash->brightness);
        }
    }
    return brightness;
}

float trails_strike_brightness(const Trails *trails, uint32_t element)
{
    float brightness = 0;
    for (const Flash *flash = trails->points; flash < trails->points + MAX_RISING_POINTS; flash++) {
        brightness =
            flash->event.element == element ? fmaxf(brightness, flash->brightness) : brightness;
    }
    return brightness;
}
