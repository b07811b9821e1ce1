#include "client/app/draw/trails.h"

#include "base/clock.h"

#include <math.h>

static const float goal_seconds = 0.9f;
static const float hit_seconds = 0.35f;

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

static void apply_cue(Trails *trails, const Cue *cue)
{
    if (cue->is_first) {
        trails->flashes[trails->next_flash++ % MAX_FLASHES] = (Flash){cue->id, cue->event, 1};
    }
    for (int i = 0; cue->state == CUE_CANCELLED && i < MAX_FLASHES; i++) {
        if (trails->flashes[i].cue_id == cue->id) {
            trails->flashes[i].brightness = 0;
        }
    }
}

void trails_update(Trails *trails, const Frame *frame, int64_t now_us)
{
    float seconds = (float)max_int(now_us - trails->drawn_us, 0) / SECOND_US;
    trails->drawn_us = now_us;
    for (Flash *flash = trails->flashes; flash < trails->flashes + MAX_FLASHES; flash++) {
        bool is_goal = flash->event.kind == EVENT_SCORE || flash->event.kind == EVENT_DRAIN;
        float life = is_goal ? goal_seconds : hit_seconds;
        flash->brightness = clampf(flash->brightness - seconds / life, 0, 1);
    }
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
