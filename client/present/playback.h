/* Plays a replay as frames, at any speed and from any place. */
#pragma once

#include "client/present/frame.h"
#include "replay/replay.h"

#define SLOWEST_SPEED 0.25
#define FASTEST_SPEED 8.0

typedef struct Playback {
    Replay *replay;  /* borrowed; it has at least one tick */
    double position; /* as in the replay, and between its ticks */
    double speed;
    bool is_paused; /* as it is at the end */
    uint32_t told;  /* the position up to which events have been told */
    bool has_jumped;
    Tick first_tick; /* that position 0 would have, by the last frame; another after a gap */
    uint32_t ball_ids[MAX_BALLS]; /* in the last frame */
    uint32_t last_cue_id;
} Playback;

Playback playback_start(Replay *replay);
void playback_advance(Playback *playback, double seconds);

/* At the end, it starts again. */
void playback_toggle_pause(Playback *playback);

/* Doubles or halves the speed, within its limits. */
void playback_change_speed(Playback *playback, bool is_faster);

void playback_seek(Playback *playback, double position);

/* Pauses, and goes to the next whole tick or the one before. */
void playback_step(Playback *playback, bool is_forwards);

/* To a little before the next mark, or the one before. */
void playback_skip_to_mark(Playback *playback, bool is_forwards);

/* Returns the chunk that the frame is from, which lasts until the next call. */
const Chunk *playback_frame(Playback *playback, Frame *frame);
