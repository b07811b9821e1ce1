/* The strip under a replay: how far it is, and where its goals are. */
#pragma once

#include "client/app/draw/text.h"
#include "client/present/playback.h"

/* On the page. A click anywhere in it is on the bar. */
static const Box timeline_bar_box = {130, 636, 700, 40};

void timeline_bar_draw(Canvas *canvas, TextRenderer *text_renderer, const Playback *playback);
