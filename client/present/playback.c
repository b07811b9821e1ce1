#include "client/present/playback.h"

#include <math.h>

enum { RUN_UP_TICKS = 3 * TICKS_PER_SECOND, MAX_TOLD_TICKS = TICKS_PER_SECOND / 2 };

static double last_position(const Playback *playback)
{
    return playback->replay->tick_count - 1;
}

Playback playback_start(Replay *replay)
{
    return (Playback){.replay = replay, .speed = 1, .has_jumped = true};
}

void playback_advance(Playback *playback, double seconds)
{
    if (!playback->is_paused) {
        playback->position = fmin(playback->position + seconds * playback->speed * TICKS_PER_SECOND,
                                  last_position(playback));
        playback->is_paused = playback->position == last_position(playback);
    }
}

void playback_toggle_pause(Playback *playback)
{
    if (playback->is_paused && playback->position == last_position(playback)) {
        playback_seek(playback, 0);
    }
    playback->is_paused = !playback->is_paused;
}

void playback_change_speed(Playback *playback, bool is_faster)
{
    playback->speed =
        fmin(fmax(playback->speed * (is_faster ? 2 : 0.5), SLOWEST_SPEED), FASTEST_SPEED);
}

void playback_seek(Playback *playback, double position)
{
    playback->position = fmin(fmax(position, 0), last_position(playback));
    playback->told = (uint32_t)playback->position;
    playback->has_jumped = true;
}

void playback_step(Playback *playback, bool is_forwards)
{
    playback->is_paused = true;
    if (is_forwards) {
        playback->position = fmin(floor(playback->position) + 1, last_position(playback));
    } else {
        playback_seek(playback, ceil(playback->position) - 1);
    }
}

void playback_skip_to_mark(Playback *playback, bool is_forwards)
{
    const Replay *replay = playback->replay;
    double goal = is_forwards ? last_position(playback) : 0;
    for (uint32_t i = 0; i < replay->mark_count; i++) {
        double start = fmax((double)replay->marks[i].position - RUN_UP_TICKS, 0);
        /* Going back passes the one that has only just begun, or it could never be left. */
        if (is_forwards ? start > playback->position && start < goal
                        : start < playback->position - TICKS_PER_SECOND) {
            goal = start;
        }
    }
    playback_seek(playback, goal);
}

static void tell_events(Playback *playback, uint32_t position, Frame *frame)
{
    frame->cue_count = 0;
    for (playback->told = (uint32_t)max_int(playback->told, (int64_t)position - MAX_TOLD_TICKS);
         playback->told < position;) {
        uint32_t row = 0;
        const Chunk *chunk = replay_seek(playback->replay, ++playback->told, &row);
        const Events *events = &chunk->events[row];
        for (uint32_t i = 0; i < events->count && frame->cue_count < MAX_FRAME_CUES; i++) {
            frame->cues[frame->cue_count++] = (Cue){++playback->last_cue_id, CUE_VERIFIED, true,
                                                    chunk->views[row].tick, events->items[i]};
        }
    }
}

const Chunk *playback_frame(Playback *playback, Frame *frame)
{
    uint32_t position = (uint32_t)playback->position;
    float fraction = (float)(playback->position - position);
    tell_events(playback, position, frame);

    uint32_t row = 0;
    const Chunk *chunk = replay_seek(playback->replay, position, &row);
    frame->view = chunk->views[row];
    playback->has_jumped |= playback->first_tick != frame->view.tick - position;
    playback->first_tick = frame->view.tick - position;
    if (fraction > 0) {
        const Chunk *later = replay_seek(playback->replay, position + 1, &row);
        view_blend(&frame->view, &later->views[row],
                   later->views[row].tick == frame->view.tick + 1 ? fraction : 0);
    }
    for (int i = 0; i < MAX_BALLS; i++) {
        uint32_t id = frame->view.balls[i].id;
        frame->timings[i] = (BallTiming){frame->view.tick, fraction, 0,
                                         playback->has_jumped || id != playback->ball_ids[i]};
        playback->ball_ids[i] = id;
    }
    frame->is_fresh = playback->has_jumped;
    playback->has_jumped = false;
    return chunk;
}
