/* The draw time of a ball.
 *
 * A ball must be at the present wherever the player can reach it, and should be at the confirmed
 * past wherever a rival can. Its path tells when it comes to each, so its time runs at the one even
 * rate that gets it there. Where the two are too close for that, it is drawn at a rival's paddle
 * from a prediction. */
#pragma once

#include "client/present/ball_paths.h"
#include "client/present/draw_time.h"

/* How fast a ball's time runs at most, after a rival has sent it where no plan expected. Within the
 * player's reach it leaps to the present. */
enum { MAX_BALL_RATE = 5 };

/* Whether a ball's remoteness depends on where it is, so that its time needs its path. */
bool ball_time_needs_paths(const DrawClock *clock);

/* Traces the paths as far as the clock's lag calls for. */
void ball_time_trace(const DrawClock *clock, ViewHistory *history, BallPaths *paths);

/* For a ball that was last drawn at `before`. Where aims conflict, it is first of all at the
 * present within the player's reach, then never earlier than before, then at a bounded rate.
 * `paths` is NULL where they are not needed. */
DrawTime ball_time(const DrawClock *clock, ViewHistory *history, const BallPaths *paths,
                   uint32_t ball, DrawTime before);
