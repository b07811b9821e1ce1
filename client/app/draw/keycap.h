/* Draws the name of a key or a button in a frame. */
#pragma once

#include "client/app/draw/text.h"

/* Widths are in layout units. */
float keycap_width(TextRenderer *text_renderer, float size, const char *name);

/* `left` is the middle of the keycap's left edge, in pixels. Returns the keycap's width. */
float keycap_draw(Canvas *canvas, TextRenderer *text_renderer, PhysVec left, TextStyle style,
                  const char *name);
