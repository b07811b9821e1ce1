/* Draws the bar under a replay, which shows the playback position and the goals. */
#pragma once

#include "client/app/draw/text.h"
#include "client/present/playback.h"

/* The bar's clickable area, in layout units. */
Box timeline_bar_box(const Canvas *canvas);

void timeline_bar_draw(Canvas *canvas, TextRenderer *text_renderer, const Playback *playback);
