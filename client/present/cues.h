/* Chooses the moment at which each event of the simulation is shown and heard. */
#pragma once

#include "client/present/frame.h"

#include <carom/net.h>

/* An event that its ball has passed by more than this is not worth a sound. */
enum { STALE_TICKS = 8 };

/* Adds to a frame whose balls have their timings: the hits that its balls have reached, the fates
 * of earlier hits, and the goals, drains and wins after `shown_from` and up to `shown_until`. Those
 * are the ticks of the scores in the last frame and in this one. */
void cues_collect(NetClient *client, Tick shown_from, Tick shown_until, Frame *frame);
