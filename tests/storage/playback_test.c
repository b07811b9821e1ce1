#include "client/present/playback.h"
#include "tests/storage/replay_fixture.h"
#include "tests/unit/check.h"

#include <stdlib.h>

static Replay *replay;
static Playback playback;
static Frame frame;

static void start(void)
{
    ByteWriter file = record_match("classic", 1, 3, 600);
    replay = replay_load(written_bytes(&file), &(Error){0});
    free(file.data);
    playback = playback_start(replay);
}

static void stop(void)
{
    replay_free(replay);
}

TestSuite(playback, .init = start, .fini = stop);

Test(playback, at_any_speed_it_tells_each_goal_once_and_stops_at_the_result)
{
    for (int i = 0; i < 9; i++) {
        playback_change_speed(&playback, false);
    }
    static const double speeds[] = {0.25, 0.5, 1, 2, 4, 8, 8};
    for (size_t i = 0; i < COUNT_OF(speeds); i++, playback_change_speed(&playback, true)) {
        uint32_t goals = 0;
        uint32_t frames = 0;
        for (; !playback.is_paused; frames++) {
            playback_advance(&playback, 1.0 / 50);
            playback_frame(&playback, &frame);
            for (uint32_t n = 0; n < frame.cue_count; n++) {
                goals += frame.cues[n].event.kind == EVENT_SCORE;
            }
        }
        assert_near(frames, replay->tick_count / speeds[i] * 50 / TICKS_PER_SECOND, 4);
        const Scoreboard *scoreboard = &frame.view.scoreboard;
        cr_assert(scoreboard->phase == PHASE_RESULT &&
                  goals == scoreboard->seats[0].score + scoreboard->seats[1].score);
        playback_toggle_pause(&playback);
    }
}

static PhysVec ball_at(double position)
{
    playback_seek(&playback, position);
    playback_frame(&playback, &frame);
    return frame.view.balls[0].position;
}

Test(playback, it_blends_across_the_end_of_a_chunk_and_steps_by_single_ticks)
{
    float from = ball_at(SEGMENT_TICKS - 1).x;
    float to = ball_at(SEGMENT_TICKS).x;
    cr_assert_neq(from, to);
    assert_near(ball_at(SEGMENT_TICKS - 0.5).x, (from + to) / 2, 0.001);
    cr_assert(frame.is_fresh && frame.cue_count == 0);
    static const int32_t expected[] = {0, 1, 0, -1};
    for (size_t i = 0; i < COUNT_OF(expected); i++) {
        playback_step(&playback, i < 2);
        playback_advance(&playback, 1);
        playback_frame(&playback, &frame);
        cr_assert_eq(frame.view.tick, replay->first_tick + SEGMENT_TICKS + 1 + (Tick)expected[i]);
    }
}

Test(playback, it_skips_from_goal_to_goal_either_way)
{
    double places[8];
    uint32_t count = 0;
    for (playback_skip_to_mark(&playback, true); playback.position < replay->tick_count - 1;
         playback_skip_to_mark(&playback, true)) {
        places[count++] = playback.position;
    }
    cr_assert(count >= replay->mark_count - 1 && count >= 2);
    cr_assert_eq(places[count - 1], replay->tick_count - 1 - 3 * TICKS_PER_SECOND);
    while (count > 0) {
        playback_skip_to_mark(&playback, false);
        cr_assert_eq(playback.position, places[--count]);
    }
}
